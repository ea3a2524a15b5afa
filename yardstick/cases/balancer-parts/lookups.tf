data "aws_elb" "full" {
  name = aws_elb.full.id
}

data "aws_elb_hosted_zone_id" "here" {}

data "aws_elb_service_account" "there" {
  region = "us-east-1"
}

data "aws_lb_hosted_zone_id" "application" {}

data "aws_lb_hosted_zone_id" "network" {
  load_balancer_type = "network"
}

data "aws_lb" "by_tags" {
  tags = { Team = "web" }
}

data "aws_lb" "by_name" {
  name = "flows"
}

data "aws_alb" "by_arn" {
  arn = var.given.balancer
}

data "aws_lbs" "by_tags" {
  tags = { Team = "web" }
}

data "aws_lb_listener" "by_port" {
  load_balancer_arn = var.given.balancer
  port              = 443
}

data "aws_alb_listener" "by_arn" {
  arn = var.given.listener
}

data "aws_lb_listener_rule" "by_arn" {
  arn = var.given.rule
}

data "aws_lb_listener_rule" "by_priority" {
  listener_arn = var.given.listener
  priority     = 10
}

data "aws_lb_target_group" "by_tags" {
  tags = { Team = "web" }
}

data "aws_alb_target_group" "by_name" {
  name = "flows"
}

data "aws_lb_trust_store" "by_arn" {
  arn = aws_lb_trust_store.named.arn
}

data "aws_lb_trust_store" "by_name" {
  name = aws_lb_trust_store.prefixed.name
}
