# A security group with 200 inline rules.

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_security_group" "many" {
  name   = "many"
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = range(100)
    content {
      description = "Partner ${ingress.value}"
      protocol    = "tcp"
      from_port   = 8000 + ingress.value % 20
      to_port     = 8000 + ingress.value % 20
      cidr_blocks = ["10.${ingress.value}.0.0/16"]
    }
  }

  dynamic "egress" {
    for_each = range(100)
    content {
      protocol    = "udp"
      from_port   = 9000 + egress.value
      to_port     = 9000 + egress.value
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
