"""A private certificate authority, and the certificates that a server can show."""

from __future__ import annotations

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

HOSTS = [
    x509.IPAddress(ip_address("127.0.0.1")),
    x509.IPAddress(ip_address("0.0.0.0")),
    x509.DNSName("aws.localhost"),
    x509.DNSName("*.aws.localhost"),
]


class Holder:
    """A key with its certificate, which is valid until `days` from now. Without an issuer it is an authority."""

    def __init__(self, name: str, issuer: Holder | None = None, days: int = 1, host: str | None = None) -> None:
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.name = x509.Name.from_rfc4514_string(f"CN={name}")
        signer, now = issuer or self, datetime.now(UTC)
        certificate = (
            x509.CertificateBuilder(signer.name, self.name, self.key.public_key(), x509.random_serial_number())
            .not_valid_before(now - timedelta(days=7))
            .not_valid_after(now + timedelta(days=days))
            .add_extension(x509.BasicConstraints(ca=issuer is None, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)] if host else HOSTS), critical=False)
        )
        self.pem = certificate.sign(signer.key, hashes.SHA256()).public_bytes(Encoding.PEM).decode()
        self.key_pem = self.key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()

    def server(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(self.pem + self.key_pem)
            file.flush()
            context.load_cert_chain(file.name)
        return context


class Certificates:
    def __init__(self) -> None:
        self.authority = Holder("authority")
        self.stranger = Holder("stranger")
        self.expired = Holder("expired", days=-1)
        self.issued = Holder("gateway", self.authority).server()
