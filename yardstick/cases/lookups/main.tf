# The data sources of tables, clusters, functions and databases, on objects that the account already holds.

data "aws_dynamodb_table" "carts" { name = "carts" }

data "aws_dynamodb_tables" "all" {}

data "aws_eks_cluster" "shop" { name = "shop" }

data "aws_eks_clusters" "all" {}

data "aws_msk_cluster" "events" { cluster_name = "events" }

data "aws_lambda_function" "draft" { function_name = "draft" }

data "aws_lambda_function" "latest" { function_name = "published" }

data "aws_lambda_function" "live" {
  function_name = "published"
  qualifier     = "live"
}

data "aws_lambda_functions" "all" {}

data "aws_db_instance" "by_name" { db_instance_identifier = "reports" }

data "aws_db_instance" "by_tags" {
  tags = { Team = "web" }
}

data "aws_db_instances" "tagged" {
  tags = { Team = "web" }
  filter {
    name   = "engine"
    values = ["mysql"]
  }
}

data "aws_rds_cluster" "stock" { cluster_identifier = "stock" }

data "aws_rds_clusters" "all" {}

# A case needs one object of its own.
resource "aws_ssm_parameter" "found" {
  name  = "found"
  type  = "String"
  value = data.aws_db_instance.by_tags.endpoint
}
