resource "aws_codebuild_project" "full" {
  region                 = "eu-west-1"
  name                   = "full"
  description            = local.first ? "Builds" : "Tests"
  service_role           = local.role
  auto_retry_limit       = local.first ? 2 : 1
  badge_enabled          = local.first
  build_timeout          = local.first ? 30 : null
  queued_timeout         = 60
  concurrent_build_limit = local.first ? 3 : null
  encryption_key         = "arn:aws:kms:eu-west-1:123456789012:alias/builds"
  project_visibility     = "PUBLIC_READ"
  resource_access_role   = local.role
  source_version         = local.first ? "main" : null
  tags                   = local.tags
  artifacts {
    artifact_identifier    = "main"
    type                   = "S3"
    location               = "builds"
    name                   = "output"
    path                   = local.first ? "old" : "new"
    bucket_owner_access    = "READ_ONLY"
    encryption_disabled    = true
    namespace_type         = "BUILD_ID"
    override_artifact_name = true
    packaging              = "ZIP"
  }
  secondary_artifacts {
    artifact_identifier    = "reports"
    type                   = "S3"
    location               = "builds"
    name                   = "output"
    path                   = local.first ? "old" : "new"
    bucket_owner_access    = "READ_ONLY"
    encryption_disabled    = true
    namespace_type         = "BUILD_ID"
    override_artifact_name = true
    packaging              = "ZIP"
  }
  source {
    type                = "GITHUB"
    location            = "https://github.example.com/team/shop.git"
    buildspec           = "ci/build.yml"
    git_clone_depth     = local.first ? 1 : 5
    insecure_ssl        = true
    report_build_status = true
    git_submodules_config { fetch_submodules = true }
    auth {
      type     = "CODECONNECTIONS"
      resource = "arn:aws:codeconnections:eu-west-1:123456789012:connection/1"
    }
    build_status_config {
      context    = "build"
      target_url = "https://builds.example.com"
    }
  }
  secondary_sources {
    source_identifier   = "tools"
    type                = "GITHUB"
    location            = "https://github.example.com/team/shop.git"
    buildspec           = "ci/build.yml"
    git_clone_depth     = local.first ? 1 : 5
    insecure_ssl        = true
    report_build_status = true
    git_submodules_config { fetch_submodules = true }
    auth {
      type     = "CODECONNECTIONS"
      resource = "arn:aws:codeconnections:eu-west-1:123456789012:connection/1"
    }
    build_status_config {
      context    = "build"
      target_url = "https://builds.example.com"
    }
  }
  secondary_source_version {
    source_identifier = "tools"
    source_version    = local.first ? "v1" : "v2"
  }
  build_batch_config {
    service_role      = local.role
    combine_artifacts = true
    timeout_in_mins   = 120
    restrictions {
      compute_types_allowed  = ["BUILD_GENERAL1_SMALL"]
      maximum_builds_allowed = 10
    }
  }
  cache {
    type            = local.first ? "S3" : "LOCAL"
    location        = local.first ? "builds/cache" : null
    cache_namespace = local.first ? "shared" : null
    modes           = local.first ? null : ["LOCAL_SOURCE_CACHE"]
  }
  environment {
    type                        = "LINUX_CONTAINER"
    compute_type                = "BUILD_GENERAL1_SMALL"
    image                       = "builder"
    image_pull_credentials_type = "SERVICE_ROLE"
    privileged_mode             = local.first
    certificate                 = local.first ? "builds/authority.pem" : null
    fleet { fleet_arn = "arn:aws:codebuild:eu-west-1:123456789012:fleet/main:1" }
    docker_server {
      compute_type       = "BUILD_GENERAL1_SMALL"
      security_group_ids = ["sg-0000000000000000a"]
    }
    environment_variable {
      name  = "TOKEN"
      type  = "PARAMETER_STORE"
      value = "/builds/token"
    }
    registry_credential {
      credential          = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:registry"
      credential_provider = "SECRETS_MANAGER"
    }
  }
  file_system_locations {
    identifier    = "shared"
    location      = "fs-1.efs.eu-west-1.amazonaws.com:/"
    mount_options = "nfsvers=4.1"
    mount_point   = local.first ? "/shared" : "/common"
    type          = "EFS"
  }
  logs_config {
    cloudwatch_logs {
      status      = "ENABLED"
      group_name  = "/builds"
      stream_name = local.first ? "full" : null
    }
    s3_logs {
      status              = "ENABLED"
      location            = "builds/logs"
      bucket_owner_access = "FULL"
      encryption_disabled = local.first
    }
  }
  vpc_config {
    vpc_id             = "vpc-0000000000000000a"
    subnets            = ["subnet-0000000000000000a"]
    security_group_ids = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
  }
}

resource "aws_codebuild_project" "plain" {
  name         = "plain"
  service_role = local.role
  artifacts { type = "NO_ARTIFACTS" }
  source {
    type      = "NO_SOURCE"
    buildspec = "version: 0.2"
  }
  environment {
    type         = "LINUX_CONTAINER"
    compute_type = "BUILD_GENERAL1_SMALL"
    image        = "builder"
  }
  dynamic "vpc_config" {
    for_each = local.first ? [1] : []
    content {
      vpc_id             = "vpc-0000000000000000a"
      subnets            = ["subnet-0000000000000000a"]
      security_group_ids = ["sg-0000000000000000a"]
    }
  }
}
