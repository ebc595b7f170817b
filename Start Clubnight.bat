@echo off
rem Double-click this on Windows to install Clubnight, start it and open it in the browser.
setlocal
title Clubnight
if not exist "%~dp0scripts\launch.py" goto still_zipped

rem Running each one also rules out the "python" that only points to the Microsoft Store.
for %%P in ("py -3.13" "py -3.14" "py -3.12" "py -3.11" "py -3" "python" "python3") do (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul && set "PYTHON=%%~P" && goto found
)

echo Clubnight needs Python, which is free, and this computer does not have a recent one.
echo Install Python 3.13 from the page that opens now: https://www.python.org/downloads/
echo Then double-click Start Clubnight again.
start "" "https://www.python.org/downloads/windows/"
goto failed

:still_zipped
echo Unpack Clubnight first: right-click the ZIP file and choose "Extract All".
echo Then double-click Start Clubnight in the new folder.
goto failed

:found
%PYTHON% "%~dp0scripts\launch.py" %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
