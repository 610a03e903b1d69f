"""A subword token as text. A byte that is only part of a character is written as <EA>."""

import re

# Byte-level tokenizers (GPT-2's kind) spell a visible Latin-1 byte as itself, and the others from U+0100 on.
_VISIBLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
_BYTES = {chr(byte): byte for byte in _VISIBLE} | {chr(0x100 + place): byte for place, byte in enumerate(_HIDDEN)}


def bytes_of(token: str, byte_level: bool) -> bytes:
    """
    >>> bytes_of("ĠcafÃ©", True).decode(), bytes_of("▁café", False).decode(), bytes_of("<0xEA>", False)
    (' café', ' café', b'\\xea')
    """
    if byte_level and set(token) <= _BYTES.keys():
        return bytes(_BYTES[character] for character in token)
    if lone_byte := re.fullmatch("<0x([0-9A-F]{2})>", token):  # SentencePiece's way of spelling what it lacks.
        return bytes.fromhex(lone_byte[1])
    return token.replace("▁", " ").encode()


def readable(data: bytes) -> str:
    """
    >>> readable("고".encode() + "고".encode()[:2])
    '고<EA><B3>'
    """
    return "".join(map(_written, data.decode(errors="surrogateescape")))


def _written(character: str) -> str:
    if character.isprintable() or character == "\n":
        return character
    return "".join(f"<{byte:02X}>" for byte in character.encode(errors="surrogateescape"))
