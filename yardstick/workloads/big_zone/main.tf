# Ten records in a zone that holds 10,000 others.

variable "zone_id" {}

resource "aws_route53_record" "host" {
  count   = 10
  zone_id = var.zone_id
  name    = "host-${count.index}000-managed"
  type    = "A"
  ttl     = 300
  records = ["10.0.0.${count.index}"]
}
