@echo off
rem Double-click this to start Clubnight and open it in the browser.
setlocal
title Clubnight
if not exist "%~dp0program\python\python.exe" goto still_zipped

echo Starting Clubnight. The first time can take a minute.
"%~dp0program\python\python.exe" -I -m league serve --open %*
if not errorlevel 1 exit /b 0
goto failed

:still_zipped
echo Unpack Clubnight first: right-click the ZIP file and choose "Extract All".
echo Then double-click Start Clubnight in the new folder.

:failed
pause
exit /b 1
