@echo off
rem -I keeps the settings and packages of any other Python out.
"%~dp0python\python.exe" -I -m league %*
exit /b %errorlevel%
