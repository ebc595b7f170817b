@echo off
rem Double-click this for a window in which clubnight commands work, such as backup and restore.
setlocal
title Clubnight commands
set "PATH=%~dp0program;%PATH%"
rem A backup that is saved here outlasts this version's folder.
cd /d "%USERPROFILE%"
cmd /k clubnight --help
