#!/bin/sh
# Double-click this on a Mac to install Clubnight, start it and open it in the browser.

cd "$(dirname "$0")" || exit 1
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"

for python in python3.13 python3.14 python3.12 python3.11 python3; do
    # Apple's own python3 is too old, and asks to install developer tools when it is run.
    [ "$(uname)" = Darwin ] && [ "$(command -v "$python")" = /usr/bin/python3 ] && continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" scripts/launch.py "$@"
    fi
done

echo "Clubnight needs Python, which is free, and this computer does not have a recent one."
echo "Install Python 3.13 from https://www.python.org/downloads/"
echo "Then double-click Start Clubnight again."
[ "$(uname)" = Darwin ] && open "https://www.python.org/downloads/macos/"
exit 1
