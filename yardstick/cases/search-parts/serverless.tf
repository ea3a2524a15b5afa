# OpenSearch Serverless.

locals {
  description = local.first ? "Logs" : "Events"
  resources   = [local.first ? "collection/logs" : "collection/*"]
  tags        = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
}

resource "aws_opensearchserverless_access_policy" "logs" {
  region      = "eu-west-1"
  name        = "logs"
  type        = "data"
  description = local.description
  policy = jsonencode([{
    Principal = ["arn:aws:iam::123456789012:role/search"]
    Rules     = [{ ResourceType = "collection", Resource = local.resources, Permission = ["aoss:*"] }]
  }])
}

resource "aws_opensearchserverless_security_policy" "logs" {
  region      = "eu-west-1"
  name        = "logs"
  type        = "encryption"
  description = local.description
  policy      = jsonencode({ AWSOwnedKey = true, Rules = [{ ResourceType = "collection", Resource = local.resources }] })
}

resource "aws_opensearchserverless_lifecycle_policy" "logs" {
  region      = "eu-west-1"
  name        = "logs"
  type        = "retention"
  description = local.description
  policy = jsonencode({
    Rules = [{ ResourceType = "index", Resource = ["index/logs/*"], MinIndexRetention = local.first ? "7d" : "30d" }]
  })
}

resource "aws_opensearchserverless_collection_group" "shared" {
  region           = "eu-west-1"
  name             = "shared"
  description      = local.description
  standby_replicas = "DISABLED"
  tags             = local.tags
  capacity_limits = [{
    max_indexing_capacity_in_ocu = local.first ? 4 : 8
    max_search_capacity_in_ocu   = 4
    min_indexing_capacity_in_ocu = 1
    min_search_capacity_in_ocu   = 1
  }]
}

resource "aws_opensearchserverless_collection" "logs" {
  region                = "eu-west-1"
  name                  = "logs"
  type                  = "SEARCH"
  description           = local.description
  collection_group_name = aws_opensearchserverless_collection_group.shared.name
  standby_replicas      = "DISABLED"
  tags                  = local.tags
  encryption_config = [
    { aws_owned_key = false, kms_key_arn = "arn:aws:kms:eu-west-1:123456789012:key/12345678-1234-1234-1234-123456789012" }
  ]
}

resource "aws_opensearchserverless_collection" "plain" {
  name = "plain"
}

resource "aws_opensearchserverless_vpc_endpoint" "main" {
  region             = "eu-west-1"
  name               = "main"
  vpc_id             = "vpc-0000000000000000a"
  subnet_ids         = [local.first ? "subnet-0000000000000000a" : "subnet-0000000000000000b"]
  security_group_ids = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
}

data "aws_opensearchserverless_access_policy" "logs" {
  name = aws_opensearchserverless_access_policy.logs.id
  type = "data"
}

data "aws_opensearchserverless_security_policy" "logs" {
  name = aws_opensearchserverless_security_policy.logs.id
  type = "encryption"
}

data "aws_opensearchserverless_lifecycle_policy" "logs" {
  name = aws_opensearchserverless_lifecycle_policy.logs.id
  type = "retention"
}

data "aws_opensearchserverless_collection" "logs" {
  name = aws_opensearchserverless_collection.logs.name
}

data "aws_opensearchserverless_collection_group" "shared" {
  id = aws_opensearchserverless_collection_group.shared.id
}

data "aws_opensearchserverless_collection_groups" "all" {
  depends_on = [aws_opensearchserverless_collection_group.shared]
}

data "aws_opensearchserverless_vpc_endpoint" "main" {
  vpc_endpoint_id = aws_opensearchserverless_vpc_endpoint.main.id
}
