locals {
  network = "arn:aws:vpc-lattice:eu-west-1:123456789012:resourceconfiguration/rcfg-${local.word}"
}

resource "aws_cloudwatch_event_connection" "key" {
  region             = local.region
  name               = "key"
  description        = local.word
  authorization_type = "API_KEY"
  kms_key_identifier = local.key

  auth_parameters {
    api_key {
      key   = "x-${local.word}"
      value = "a ${local.word} secret"
    }
    invocation_http_parameters {
      body {
        key             = "body"
        value           = local.word
        is_value_secret = true
      }
      header {
        key             = "header"
        value           = local.word
        is_value_secret = false
      }
      query_string {
        key             = "query"
        value           = local.word
        is_value_secret = local.first
      }
    }
  }
  invocation_connectivity_parameters {
    resource_parameters {
      resource_configuration_arn = local.network
    }
  }
}

resource "aws_cloudwatch_event_connection" "basic" {
  name               = "basic"
  authorization_type = "BASIC"

  auth_parameters {
    basic {
      username = local.word
      password = "a ${local.word} password"
    }
  }
}

resource "aws_cloudwatch_event_connection" "oauth" {
  name               = "oauth"
  authorization_type = "OAUTH_CLIENT_CREDENTIALS"

  auth_parameters {
    connectivity_parameters {
      resource_parameters {
        resource_configuration_arn = local.network
      }
    }
    oauth {
      authorization_endpoint = "https://${local.word}.example.com/token"
      http_method            = local.first ? "POST" : "GET"
      client_parameters {
        client_id     = local.word
        client_secret = "a ${local.word} client's secret"
      }
      oauth_http_parameters {
        body {
          key             = "body"
          value           = local.word
          is_value_secret = true
        }
        header {
          key             = "header"
          value           = local.word
          is_value_secret = false
        }
        query_string {
          key             = "query"
          value           = local.word
          is_value_secret = local.first
        }
      }
    }
  }
}

resource "aws_cloudwatch_event_api_destination" "hook" {
  region                           = local.region
  name                             = "hook"
  description                      = local.word
  connection_arn                   = local.first ? aws_cloudwatch_event_connection.key.arn : aws_cloudwatch_event_connection.basic.arn
  http_method                      = local.first ? "POST" : "PUT"
  invocation_endpoint              = "https://${local.word}.example.com/*"
  invocation_rate_limit_per_second = local.first ? 20 : null
}

data "aws_cloudwatch_event_connection" "key" { name = aws_cloudwatch_event_connection.key.name }
