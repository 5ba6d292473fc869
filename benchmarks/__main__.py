"""Every benchmark that needs no checkout of another project, or the ones that are named."""

import subprocess
import sys

BENCHMARKS = ("speed", "django_anchors", "wiki_validate", "site_build", "drift")

chosen = sys.argv[1:] or BENCHMARKS
if unknown := set(chosen) - set(BENCHMARKS):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(BENCHMARKS)}")
failed = []
for name in chosen:
    print(f"\n## {name}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
