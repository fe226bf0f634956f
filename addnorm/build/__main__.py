"""`npm run build`, and with --serve, `npm start`."""

import argparse
import subprocess
import sys
import threading

import watchfiles

from addnorm.build.models import ModelError
from addnorm.build.numpy_wheel import WheelError
from addnorm.build.site import build_site
from addnorm.hosting import HostingError, add_address_options
from addnorm.lessons.syntax import AuthoringError
from addnorm.paths import BUILT, ROOT, SITE
from addnorm.serving.server import Server

WATCHED = ["docs", "lessons_py", "web", "addnorm", "overrides", "mkdocs.yml"]


def rebuild_on_change() -> None:
    sources = watchfiles.DefaultFilter(ignore_paths=[BUILT])
    for _ in watchfiles.watch(*(ROOT / name for name in WATCHED), watch_filter=sources):
        # A new process, so that changed Python is imported afresh.
        result = subprocess.run([sys.executable, "-m", "addnorm.build", "--draft"], cwd=ROOT)
        failed = "The build failed, so the last good site is still served."
        print(failed if result.returncode else "Rebuilt. Reload the page.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run build --", description="Build site/.")
    parser.add_argument(
        "--draft", action="store_true", help="allow broken links and missing models; no offline use"
    )
    parser.add_argument("--serve", action="store_true", help="serve, and rebuild on changes")
    parser.add_argument(
        "--for-package", action="store_true", help="leave out models too large for the wheel"
    )
    add_address_options(parser)
    options = parser.parse_args()
    try:
        build_site(draft=options.draft or options.serve, for_package=options.for_package)
        if options.serve:
            server = Server(SITE, options.host, options.port)
            threading.Thread(target=server.run, daemon=True).start()
            print(server.announcement, flush=True)
            rebuild_on_change()
    except (AuthoringError, HostingError, ModelError, WheelError) as error:
        sys.exit(f"Error: {error}")
    except subprocess.CalledProcessError:
        sys.exit("The build failed. The cause is above.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
