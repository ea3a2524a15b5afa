# The settings of an OpenSearch domain, and what joins it to other things.

variable "domain_arn" {}
variable "edited" { default = false }

locals {
  first  = !var.edited
  domain = basename(var.domain_arn)
}

resource "aws_opensearch_domain_policy" "main" {
  region      = "eu-west-1"
  domain_name = local.domain
  access_policies = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = local.first ? "es:*" : "es:ESHttpGet", Principal = "*", Resource = "*" }]
  })
}

resource "aws_opensearch_domain_saml_options" "main" {
  region      = "eu-west-1"
  domain_name = local.domain
  saml_options {
    enabled                 = true
    master_backend_role     = "admins"
    master_user_name        = "admin"
    roles_key               = local.first ? "roles" : "groups"
    subject_key             = "email"
    session_timeout_minutes = local.first ? 120 : null
    idp {
      entity_id        = "https://login.example.com"
      metadata_content = "<EntityDescriptor/>"
    }
  }
}

resource "aws_opensearch_outbound_connection" "replica" {
  region            = "eu-west-1"
  connection_alias  = "replica"
  connection_mode   = "VPC_ENDPOINT"
  accept_connection = true
  connection_properties {
    cross_cluster_search { skip_unavailable = "ENABLED" }
  }
  local_domain_info {
    domain_name = local.domain
    owner_id    = "123456789012"
    region      = "eu-west-1"
  }
  remote_domain_info {
    domain_name = "replica"
    owner_id    = "123456789012"
    region      = "eu-west-1"
  }
}

resource "aws_opensearch_package_association" "synonyms" {
  region      = "eu-west-1"
  domain_name = local.domain
  package_id  = local.first ? "F1" : "F2"
}

resource "aws_opensearch_vpc_endpoint" "main" {
  region     = "eu-west-1"
  domain_arn = var.domain_arn
  vpc_options {
    subnet_ids         = ["subnet-0000000000000000a"]
    security_group_ids = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
  }
}
