//! The data sources for what AWS publishes of load balancing in each region, and no call returns.

use engine::{Context, Definition, Error, Result};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

/// The hosted zone of classic and application load balancers, that of network load balancers, and the account that
/// delivers access logs. In newer regions a service principal does that.
const REGIONS: &[(&str, [&str; 3])] = &[
    ("af-south-1", ["Z268VQBMOI5EKX", "Z203XCE67M25HM", "098369216593"]),
    ("ap-east-1", ["Z3DQVH9N71FHZ0", "Z12Y7K3UBGUAD1", "754344448648"]),
    ("ap-east-2", ["Z02789141MW7T1WBU19PO", "Z09176273OC2HWIAUNYW", ""]),
    ("ap-northeast-1", ["Z14GRHDCWA56QT", "Z31USIVHYNEOWT", "582318560864"]),
    ("ap-northeast-2", ["ZWKZPGTI48KDX", "ZIBE1TIR4HY56", "600734575887"]),
    ("ap-northeast-3", ["Z5LXEXXYW11ES", "Z1GWIQ4HH19I5X", "383597477331"]),
    ("ap-south-1", ["ZP97RAFLXTNZK", "ZVDDRBQ08TROA", "718504428378"]),
    ("ap-south-2", ["Z0173938T07WNTVAEPZN", "Z0711778386UTO08407HT", ""]),
    ("ap-southeast-1", ["Z1LMS91P8CMLE5", "ZKVM4W9LS7TM", "114774131450"]),
    ("ap-southeast-2", ["Z1GM3OXH4ZPM65", "ZCT6FZBF4DROD", "783225319266"]),
    ("ap-southeast-3", ["Z08888821HLRG5A9ZRTER", "Z01971771FYVNCOVWJU1G", "589379963580"]),
    ("ap-southeast-4", ["Z09517862IB2WZLPXG76F", "Z01156963G8MIIL7X90IV", ""]),
    ("ap-southeast-5", ["Z06010284QMVVW7WO5J", "Z026317210H9ACVTRO6FB", ""]),
    ("ap-southeast-6", ["Z023301818UFJ50CIO0MV", "Z01392953RKV2Q3RBP0KU", ""]),
    ("ap-southeast-7", ["Z0390008CMBRTHFGWBCB", "Z054363131YWATEMWRG5L", ""]),
    ("ca-central-1", ["ZQSVJUPU6J1EY", "Z2EPGBW3API2WT", "985666609251"]),
    ("ca-west-1", ["Z06473681N0SF6OS049SD", "Z02754302KBB00W2LKWZ9", ""]),
    ("cn-north-1", ["Z1GDH35T77C1KE", "Z3QFB96KMJ7ED6", "638102146993"]),
    ("cn-northwest-1", ["ZM7IZAIOVVDZF", "ZQEIKTCZ8352D", "037604701340"]),
    ("eu-central-1", ["Z215JYRZR1TBD5", "Z3F0SRJ5LGBH90", "054676820928"]),
    ("eu-central-2", ["Z06391101F2ZOEP8P5EB3", "Z02239872DOALSIDCX66S", ""]),
    ("eu-north-1", ["Z23TAZ6LKFMNIO", "Z1UDT6IFJ4EJM", "897822967062"]),
    ("eu-south-1", ["Z3ULH7SSC9OV64", "Z23146JA1KNAFP", "635631232127"]),
    ("eu-south-2", ["Z0956581394HF5D5LXGAP", "Z1011216NVTVYADP1SSV", ""]),
    ("eu-west-1", ["Z32O12XQLNTSW2", "Z2IFOLAFXWLO4F", "156460612806"]),
    ("eu-west-2", ["ZHURV8PSTC4K8", "ZD4D7Y8KGAS4G", "652711504416"]),
    ("eu-west-3", ["Z3Q77PNBQS71R4", "Z1CMS0P5QUZ6D5", "009996457667"]),
    ("il-central-1", ["Z09170902867EHPV2DABU", "Z0313266YDI6ZRHTGQY4", ""]),
    ("me-central-1", ["Z08230872XQRWHG2XF6I", "Z00282643NTTLPANJJG2P", ""]),
    ("me-south-1", ["ZS929ML54UICD", "Z3QSRYVP46NYYV", "076674570225"]),
    ("mx-central-1", ["Z023552324OKD1BB28BH5", "Z02031231H3ID6HYJ9A7U", ""]),
    ("sa-east-1", ["Z2P70J7HTTTPLU", "ZTK26PT1VY4CU", "507241528517"]),
    ("us-east-1", ["Z35SXDOTRQ7X7K", "Z26RNL4JYFTOTI", "127311923021"]),
    ("us-east-2", ["Z3AADJGX6KTTL2", "ZLMOA37VPKANP", "033677994240"]),
    ("us-gov-east-1", ["Z166TLBEWOO7G0", "Z1ZSMQQ6Q24QQ8", "190560391635"]),
    ("us-gov-west-1", ["Z33AYJ8TM3BH4J", "ZMG1MZ2THAWF1", "048591011584"]),
    ("us-west-1", ["Z368ELLRRE2KJ0", "Z24FKFUX50B4VW", "027434742980"]),
    ("us-west-2", ["Z1H1FL5HABSF5", "Z18D5FSROUN65G", "797873946194"]),
];

/// `aws_elb_hosted_zone_id`.
pub fn classic_zone() -> Definition {
    Definition::default().side_read_with(&["id"], zone)
}

/// `aws_lb_hosted_zone_id`.
pub fn zone_by_type() -> Definition {
    let rules = Rules::default().defaults_to("load_balancer_type", "application");
    classic_zone().planned_by(rules).local(&["load_balancer_type"])
}

/// `aws_elb_service_account`.
pub fn service_account() -> Definition {
    Definition::default().side_read_with(&["arn", "id"], account)
}

fn facts(cx: &Context) -> [&'static str; 3] {
    REGIONS.iter().find(|(region, _)| *region == &*cx.region).map_or([""; 3], |(_, facts)| *facts)
}

async fn zone(cx: Context) -> Result<Value> {
    let [application, network, _] = facts(&cx);
    match if cx.text("load_balancer_type") == "network" { network } else { application } {
        "" => Err(Error::Failed(format!("No hosted zone of load balancers is known for {}.", cx.region))),
        id => Ok(json!({"id": id}).into()),
    }
}

async fn account(cx: Context) -> Result<Value> {
    match facts(&cx) {
        [.., ""] => Err(Error::Failed(format!(
            "Load balancing has no account of its own in {}. Grant access to the service principal \
             logdelivery.elasticloadbalancing.amazonaws.com.",
            cx.region
        ))),
        [.., id] => Ok(json!({"id": id, "arn": format!("arn:{}:iam::{id}:root", cx.partition().id)}).into()),
    }
}
