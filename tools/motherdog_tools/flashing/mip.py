"""Prints the package.json that `mpremote mip install` reads."""

import json

from motherdog import VERSION
from motherdog_tools.host.paths import package_files


def package_json() -> str:
    """List the package alone: mip would overwrite a main.py or settings without a word."""
    urls = [[f"motherdog/{name}", f"firmware/motherdog/{name}"] for name in package_files()]
    rows = ",\n".join(f"    {json.dumps(url)}" for url in urls)
    return f'{{\n  "version": "{VERSION}",\n  "urls": [\n{rows}\n  ]\n}}\n'


if __name__ == "__main__":
    print(package_json(), end="")
