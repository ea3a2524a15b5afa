# Each kind of key, and what is made of keys. The edit changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
  tags  = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
  root  = "arn:aws:iam::123456789012:root"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = local.tags.Team, Effect = "Allow", Principal = { AWS = local.root }, Action = "kms:*", Resource = "*" }]
  })
  material = base64sha256("not a secret")
}

resource "aws_kms_key" "data" {
  region                             = "eu-west-1"
  description                        = local.first ? "Data" : "Archived data"
  policy                             = local.policy
  bypass_policy_lockout_safety_check = local.first
  deletion_window_in_days            = local.first ? 7 : 10
  enable_key_rotation                = true
  rotation_period_in_days            = local.first ? 90 : 180
  tags                               = local.tags
  timeouts {
    create = "5m"
  }
}

resource "aws_kms_key" "switched" {
  is_enabled          = local.first
  enable_key_rotation = local.first
}

resource "aws_kms_key" "signing" {
  key_usage                = "SIGN_VERIFY"
  customer_master_key_spec = "ECC_NIST_P256"
}

resource "aws_kms_key" "primary" {
  multi_region = true
}

resource "aws_kms_key" "in_store" {
  custom_key_store_id = aws_kms_custom_key_store.external.id
  xks_key_id          = "outside-1"
}

resource "aws_kms_replica_key" "copy" {
  region                             = "us-east-1"
  primary_key_arn                    = aws_kms_key.primary.arn
  description                        = local.first ? "A copy" : null
  enabled                            = !local.first
  policy                             = local.policy
  bypass_policy_lockout_safety_check = local.first
  deletion_window_in_days            = 7
  tags                               = local.tags
}

resource "aws_kms_external_key" "imported" {
  region                             = "eu-west-1"
  description                        = local.first ? "Imported" : null
  key_material_base64                = local.material
  key_spec                           = "SYMMETRIC_DEFAULT"
  key_usage                          = "ENCRYPT_DECRYPT"
  valid_to                           = local.first ? "2040-01-01T00:00:00Z" : null
  enabled                            = true
  multi_region                       = true
  policy                             = local.policy
  bypass_policy_lockout_safety_check = local.first
  deletion_window_in_days            = 7
  tags                               = local.tags
}

resource "aws_kms_external_key" "awaiting_material" {}

resource "aws_kms_replica_external_key" "copy" {
  region                             = "us-east-1"
  primary_key_arn                    = aws_kms_external_key.imported.arn
  description                        = local.first ? "An imported copy" : null
  key_material_base64                = local.material
  valid_to                           = local.first ? "2040-01-01T00:00:00Z" : "2041-01-01T00:00:00Z"
  enabled                            = local.first
  policy                             = local.policy
  bypass_policy_lockout_safety_check = local.first
  deletion_window_in_days            = 7
  tags                               = local.tags
}

resource "aws_kms_key_policy" "signing" {
  region                             = "eu-west-1"
  key_id                             = aws_kms_key.signing.id
  policy                             = local.policy
  bypass_policy_lockout_safety_check = local.first
}

resource "aws_kms_alias" "named" {
  region        = "eu-west-1"
  name          = "alias/data"
  target_key_id = local.first ? aws_kms_key.data.id : aws_kms_key.primary.id
}

resource "aws_kms_alias" "prefixed" {
  name_prefix   = "alias/signing-"
  target_key_id = aws_kms_key.signing.arn
}

resource "aws_kms_grant" "revoked" {
  region             = "eu-west-1"
  name               = "reports"
  key_id             = aws_kms_key.data.id
  grantee_principal  = local.root
  retiring_principal = local.root
  operations         = ["Encrypt", "Decrypt"]
  constraints {
    encryption_context_equals = { Department = "Finance" }
  }
}

resource "aws_kms_grant" "retired" {
  key_id                = aws_kms_key.data.arn
  grantee_principal     = local.root
  operations            = ["Decrypt"]
  grant_creation_tokens = compact([aws_kms_grant.revoked.grant_token])
  retire_on_delete      = true
  constraints {
    encryption_context_subset = { Department = "Sales" }
  }
}

resource "aws_kms_ciphertext" "stored" {
  region    = "eu-west-1"
  key_id    = aws_kms_key.data.id
  plaintext = "open sesame"
  context   = { Purpose = "doors" }
}

resource "aws_kms_ciphertext" "write_only" {
  key_id               = aws_kms_key.data.id
  plaintext_wo         = ephemeral.aws_kms_secrets.door.plaintext.door
  plaintext_wo_version = local.first ? "1" : "2"
}

resource "aws_kms_custom_key_store" "hsm" {
  region                   = "eu-west-1"
  custom_key_store_name    = local.first ? "hsm" : "own-hsm"
  cloud_hsm_cluster_id     = "cluster-abcdefg2345"
  key_store_password       = local.first ? "first-password" : "second-password"
  trust_anchor_certificate = var.given.certificate
  timeouts {
    create = "5m"
    update = "5m"
    delete = "5m"
  }
}

resource "aws_kms_custom_key_store" "external" {
  custom_key_store_name               = "external"
  custom_key_store_type               = "EXTERNAL_KEY_STORE"
  xks_proxy_connectivity              = "VPC_ENDPOINT_SERVICE"
  xks_proxy_uri_endpoint              = "https://${local.tags.Team}.example.com"
  xks_proxy_uri_path                  = "/${local.tags.Team}/kms/xks/v1"
  xks_proxy_vpc_endpoint_service_name = "com.amazonaws.vpce.eu-west-1.vpce-svc-${local.tags.Team}"
  xks_proxy_authentication_credential {
    access_key_id         = "ABCDEFGHIJKLMNOPQRST"
    raw_secret_access_key = local.material
  }
}

data "aws_kms_key" "by_alias" {
  region       = "eu-west-1"
  key_id       = aws_kms_alias.named.name
  grant_tokens = compact([aws_kms_grant.revoked.grant_token])
}

data "aws_kms_key" "imported" {
  key_id     = aws_kms_external_key.imported.arn
  depends_on = [aws_kms_replica_external_key.copy]
}

data "aws_kms_alias" "data" {
  name = aws_kms_alias.named.name
}

data "aws_kms_public_key" "signing" {
  key_id = aws_kms_key.signing.id
}

data "aws_kms_custom_key_store" "by_name" {
  custom_key_store_name = aws_kms_custom_key_store.hsm.custom_key_store_name
}

data "aws_kms_ciphertext" "afresh" {
  key_id    = aws_kms_key.data.id
  plaintext = "open barley"
  context   = { Purpose = "doors" }
}

data "aws_kms_secrets" "doors" {
  secret {
    name                 = "stored"
    payload              = aws_kms_ciphertext.stored.ciphertext_blob
    context              = { Purpose = "doors" }
    key_id               = aws_kms_key.data.id
    encryption_algorithm = "SYMMETRIC_DEFAULT"
  }
  secret {
    name    = "write_only"
    payload = aws_kms_ciphertext.write_only.ciphertext_blob
  }
  lifecycle {
    postcondition {
      condition     = alltrue([for text in values(self.plaintext) : text == "open sesame"])
      error_message = "A ciphertext does not decrypt to its text."
    }
  }
}

ephemeral "aws_kms_secrets" "door" {
  secret {
    name    = "door"
    payload = aws_kms_ciphertext.stored.ciphertext_blob
    context = { Purpose = "doors" }
  }
}
