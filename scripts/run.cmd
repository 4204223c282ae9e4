@echo off
rem Install what is missing and run the site, on Windows. Arguments go to `manage.py serve`.
setlocal
set "root=%~dp0.."
rem A status that only Python gives: a missing program can leave the status at 0.
set "check=import sys; sys.exit(42 if sys.version_info >= (3, 11) else 1)"

set "python=py -3"
%python% -c "%check%" >nul 2>&1
if "%errorlevel%"=="42" goto found
set "python=python"
%python% -c "%check%" >nul 2>&1
if "%errorlevel%"=="42" goto found
goto no_python

:found
%python% "%root%\scripts\environment.py" requirements.txt
if not "%errorlevel%"=="0" goto failed

rem A double click gives no arguments, and is for a club: its tablets must reach the site.
set arguments=%*
if not defined arguments set "arguments=--host 0.0.0.0 --open"
"%root%\.venv\Scripts\python.exe" "%root%\manage.py" serve %arguments%
if not "%errorlevel%"=="0" goto failed
exit /b 0

:no_python
echo Veillee needs Python 3.11 or later. Install it from python.org, then try again.
:failed
rem Or the window of a double click would close before it could be read.
if "%~1"=="" pause
exit /b 1
