"""Keys and certificates for a case's given.py, made afresh so that none is committed."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat


def self_signed(domain: str, age_days: int = 1) -> dict[str, str]:
    """A certificate that holds for a year, with its key in several forms."""
    key, start = rsa.generate_private_key(65537, 2048), datetime.now(UTC) - timedelta(days=age_days)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, domain)])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, start, start + timedelta(days=365))
    forms = {
        "certificate": draft.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM),
        "private_key": key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        "ssh_key": key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH),
    }
    return {form: text.decode() for form, text in forms.items()}
