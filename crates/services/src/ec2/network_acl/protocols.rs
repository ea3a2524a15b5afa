//! The names by which a network ACL's rules may give a protocol. AWS takes only numbers.

use planner::checks::{Outcome, must};
use tfplugin::Value;

/// IANA's keywords, from protocol 0 on. A number stands for a protocol that has none.
const KEYWORDS: &str = "hopopt icmp igmp ggp ipv4 st tcp cbt egp igp bbn-rcc-mon nvp-ii pup argus emcon xnet chaos udp \
    mux dcn-meas hmp prm xns-idp trunk-1 trunk-2 leaf-1 leaf-2 rdp irtp iso-tp4 netblt mfe-nsp merit-inp dccp 3pc \
    idpr xtp ddp idpr-cmtp tp++ il ipv6 sdrp ipv6-route ipv6-frag idrp rsvp gre dsr bna esp ah i-nlsp swipe narp \
    mobile tlsp 57 ipv6-icmp ipv6-nonxt ipv6-opts 61 cftp 63 sat-expak kryptolan rvd ippc 68 sat-mon visa ipcv cpnx \
    cphb wsn pvp br-sat-mon sun-nd wb-mon wb-expak iso-ip vmtp secure-vmtp vines ttp nsfnet-igp dgp tcf eigrp \
    ospfigp sprite-rpc larp mtp ax.25 ipip micp scc-sp etherip encap 99 gmtp ifmp pnni pim aris scps qnx a/n ipcomp \
    snp compaq-peer ipx-in-ip vrrp pgm 114 l2tp ddx iatp stp srp uti smp sm ptp isis-over-ipv4 fire crtp crudp \
    sscopmce iplt sps pipe sctp fc rsvp-e2e-ignore mobility-header udplite mpls-in-ip manet hip shim6 wesp rohc";

pub fn number(protocol: &str) -> Option<i64> {
    let by_keyword = || KEYWORDS.split_whitespace().zip(0..).find(|(word, _)| *word == protocol);
    match protocol {
        "all" => Some(-1),
        _ => protocol.parse().ok().or_else(|| by_keyword().map(|(_, number)| number)),
    }
}

pub fn check(protocol: &Value) -> Outcome {
    must(number(protocol.text()).is_some(), "be a protocol's number or its name in lower case, or \"all\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_have_their_numbers() {
        let known = [("all", -1), ("tcp", 6), ("esp", 50), ("ipv6-icmp", 58), ("vrrp", 112), ("rohc", 142)];
        for (keyword, expected) in known {
            assert_eq!(number(keyword), Some(expected), "{keyword}");
        }
        assert_eq!((number("17"), number("TCP")), (Some(17), None));
    }
}
