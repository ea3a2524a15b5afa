# Container repositories, and the settings of their registry. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first  = !var.edited
  once   = var.edited ? [] : [1]
  word   = var.edited ? "second" : "first"
  region = "eu-west-1"
  tags   = { (local.word) = "yes" }
  key    = "arn:aws:kms:eu-west-1:123456789012:key/${local.word}"
  role   = "arn:aws:iam::123456789012:role/${local.word}"
}

locals {
  access = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "Pull", Effect = "Allow", Principal = { AWS = local.role }, Action = ["ecr:BatchGetImage"] }]
  })
  expiry = jsonencode({
    rules = [{
      rulePriority = 1
      description  = local.word
      selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 5 }
      action       = { type = "expire" }
    }]
  })
}

resource "aws_ecr_repository" "web" {
  region               = local.region
  name                 = "shop/web"
  image_tag_mutability = local.first ? "IMMUTABLE_WITH_EXCLUSION" : "MUTABLE_WITH_EXCLUSION"
  force_delete         = true
  tags                 = local.tags

  encryption_configuration {
    encryption_type = "KMS"
    kms_key         = "arn:aws:kms:eu-west-1:123456789012:key/images"
  }
  image_scanning_configuration {
    scan_on_push = local.first
  }
  image_tag_mutability_exclusion_filter {
    filter      = "${local.word}*"
    filter_type = "WILDCARD"
  }
}

resource "aws_ecr_repository" "plain" {
  name                 = "plain"
  image_tag_mutability = local.first ? "IMMUTABLE" : null
}

resource "aws_ecr_repository_policy" "web" {
  region     = local.region
  repository = aws_ecr_repository.web.name
  policy     = local.access
}

resource "aws_ecr_lifecycle_policy" "web" {
  region     = local.region
  repository = aws_ecr_repository.web.name
  policy     = local.expiry
}

resource "aws_ecr_registry_policy" "main" {
  region = local.region
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Sid       = "Copy"
      Effect    = "Allow"
      Principal = { AWS = local.role }
      Action    = ["ecr:ReplicateImage"]
      Resource  = "*"
    }]
  })
}

resource "aws_ecr_registry_scanning_configuration" "main" {
  region    = local.region
  scan_type = local.first ? "ENHANCED" : "BASIC"

  rule {
    scan_frequency = local.first ? "CONTINUOUS_SCAN" : "SCAN_ON_PUSH"
    repository_filter {
      filter      = "${local.word}*"
      filter_type = "WILDCARD"
    }
  }
}

resource "aws_ecr_replication_configuration" "main" {
  region = local.region

  replication_configuration {
    rule {
      destination {
        region      = local.first ? "us-east-1" : "us-east-2"
        registry_id = "210987654321"
      }
      repository_filter {
        filter      = local.word
        filter_type = "PREFIX_MATCH"
      }
    }
  }
}

resource "aws_ecr_pull_through_cache_rule" "mirror" {
  region                     = local.region
  ecr_repository_prefix      = "mirror"
  upstream_registry_url      = "images.example.com"
  upstream_repository_prefix = "library"
  credential_arn             = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:ecr-pullthroughcache/${local.word}"
  custom_role_arn            = local.role
}

resource "aws_ecr_repository_creation_template" "mirror" {
  region               = local.region
  prefix               = "mirror"
  description          = local.word
  applied_for          = [local.first ? "PULL_THROUGH_CACHE" : "REPLICATION"]
  custom_role_arn      = local.role
  image_tag_mutability = local.first ? "IMMUTABLE_WITH_EXCLUSION" : "MUTABLE_WITH_EXCLUSION"
  lifecycle_policy     = local.expiry
  repository_policy    = local.access
  resource_tags        = local.tags

  encryption_configuration {
    encryption_type = "KMS"
    kms_key         = local.key
  }
  image_tag_mutability_exclusion_filter {
    filter      = "${local.word}*"
    filter_type = "WILDCARD"
  }
}

data "aws_ecr_authorization_token" "main" {}
data "aws_ecr_repository" "web" { name = aws_ecr_repository.web.name }
data "aws_ecr_repositories" "all" { depends_on = [aws_ecr_repository.web, aws_ecr_repository.plain] }
data "aws_ecr_repository_creation_template" "mirror" { prefix = aws_ecr_repository_creation_template.mirror.prefix }

data "aws_ecr_pull_through_cache_rule" "mirror" {
  ecr_repository_prefix = aws_ecr_pull_through_cache_rule.mirror.ecr_repository_prefix
}

ephemeral "aws_ecr_authorization_token" "main" {
  lifecycle {
    postcondition {
      condition     = base64decode(self.authorization_token) == "${self.user_name}:${self.password}"
      error_message = "The token is the user's name and password."
    }
  }
}
