"""Writing values into one of our own settings files. The page runs this too, on MicroPython."""


def spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def with_values(data: bytes, values: "dict[str, str]") -> bytes:
    """Each line keeps its comment. A setting that has no line gets one."""
    lines, left = [], dict(values)
    for line in data.decode().splitlines():
        setting, hash_sign, comment = line.partition("#")
        key = setting.partition("=")[0].strip()
        if key in left:
            line = f"{key} = {left.pop(key)}"
            if hash_sign:
                line += " " * max(1, len(setting) - len(line)) + "#" + comment
        lines.append(line)
    lines += [f"{key} = {text}" for key, text in left.items()]
    return "".join(line + "\n" for line in lines).encode()
