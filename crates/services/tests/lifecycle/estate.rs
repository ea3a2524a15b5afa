//! An account with many subnets, records, targets and attachments, which pages and batches as AWS documents.

use std::collections::{BTreeMap, BTreeSet};

use aws_client::{Call, Error};
use engine::JsonExt;
use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::account::ID;
use crate::terraform::REGION;

pub const PARENTS: usize = 3;

/// Each kind of object is kept by a number, from which its names and its parent follow.
#[derive(Default)]
pub struct Estate {
    pub subnets: BTreeSet<usize>,
    pub groups: BTreeSet<usize>,
    pub targets: BTreeSet<usize>,
    pub attachments: BTreeSet<usize>,
    /// Record sets by zone and name.
    pub records: BTreeMap<(String, String), Json>,
    /// A call that names one of these is denied, and a listing leaves it out.
    pub denied: BTreeSet<String>,
    pub denies_listings: bool,
    /// Cuts pages short, even to nothing.
    pub short_pages: Option<Rng>,
    /// How many items replies have held.
    pub listed: usize,
}

pub fn subnet(number: usize) -> String {
    format!("subnet-{number:05}")
}

pub fn group(number: usize) -> String {
    format!("arn:aws:elasticloadbalancing:{REGION}:{ID}:targetgroup/g{number:05}/1")
}

pub fn target(number: usize) -> Json {
    // Some differ only in their port.
    json!({"Id": format!("10.0.0.{}", number / 6), "Port": 8000 + number})
}

pub fn policy(number: usize) -> String {
    format!("arn:aws:iam::aws:policy/p{number}")
}

pub fn record_key(number: usize) -> (String, String) {
    (format!("Z{}", number % PARENTS), format!("host-{number:05}.example.org."))
}

pub fn record(number: usize) -> ((String, String), Json) {
    let (zone, name) = record_key(number);
    let set = json!({"Name": name, "Type": "A", "TTL": number, "ResourceRecords": [{"Value": "10.0.0.1"}]});
    ((zone, name), set)
}

impl Estate {
    pub fn answer(&mut self, call: &Call) -> Result<Json, Error> {
        let (input, text) = (&call.input, call.input.to_string());
        let is_listing =
            input["MaxResults"].is_number() || input["PageSize"].is_number() || input["MaxItems"] == "300";
        if self.denied.iter().any(|name| text.contains(name)) || (is_listing && self.denies_listings) {
            return Err(Error::refused(call, "AccessDenied", "Not for you"));
        }
        let of_group = |number: &usize| group(number % PARENTS) == input["TargetGroupArn"];
        Ok(match call.operation {
            "DescribeSubnets" => self.subnets(call)?,
            "DescribeTargetGroups" | "DescribeTags" => self.groups(call)?,
            "DescribeTargetGroupAttributes" => json!({"Attributes": []}),
            "DescribeTargetHealth" => {
                let held: Vec<Json> =
                    self.targets.iter().filter(|it| of_group(it)).map(|it| target(*it)).collect();
                let asked = input["Targets"].as_array().unwrap_or(&held);
                let reason =
                    |target| if held.contains(target) { "Target.NotInUse" } else { "Target.NotRegistered" };
                let health = |target| json!({"Target": target, "TargetHealth": {"Reason": reason(target)}});
                json!({"TargetHealthDescriptions": asked.iter().map(health).collect::<Json>()})
            }
            "ListAttachedRolePolicies" => {
                let held =
                    self.attachments.iter().filter(|it| input["RoleName"] == format!("r{}", *it % PARENTS));
                json!({"AttachedPolicies": held.map(|it| json!({"PolicyArn": policy(*it)})).collect::<Json>()})
            }
            "GetHostedZone" => json!({"HostedZone": {"Name": "example.org."}}),
            "ListResourceRecordSets" => self.records(input),
            "ChangeResourceRecordSets" => self.change_records(call)?,
            write => {
                let is_named = |name: String| text.contains(&format!("{name}\""));
                match write {
                    "DeleteSubnet" => self.subnets.retain(|it| !is_named(subnet(*it))),
                    "DeleteTargetGroup" => self.groups.retain(|it| !is_named(group(*it))),
                    "DetachRolePolicy" => self.attachments.retain(|it| !is_named(policy(*it))),
                    "DeregisterTargets" => {
                        self.targets.retain(|it| !input.all("Targets").contains(&&target(*it)))
                    }
                    other => panic!("the estate cannot answer {other}"),
                }
                json!({})
            }
        })
    }

    /// The page of `all` that starts at `token`, and the next one's token.
    fn page(&mut self, mut all: Vec<Json>, token: &Json, size: &Json) -> (Vec<Json>, Option<String>) {
        all.retain(|item| self.denied.iter().all(|name| !item.to_string().contains(name)));
        let start = token.as_str().map_or(0, |token| token.split(' ').next().unwrap().parse().unwrap());
        let size = match (size.as_u64(), &mut self.short_pages) {
            (Some(_), Some(chance)) => chance.usize(..12),
            (size, _) => size.map_or(usize::MAX, |size| size as usize),
        };
        let page: Vec<Json> = all.iter().skip(start).take(size).cloned().collect();
        self.listed += page.len();
        let end = start + page.len();
        (page, (end < all.len()).then(|| format!("{end} {}", self.listed)))
    }

    fn subnets(&mut self, call: &Call) -> Result<Json, Error> {
        let (ids, filter) = (call.input.all("SubnetIds"), call.input.all("Filters.Values"));
        let wanted = [ids.as_slice(), &filter].concat();
        let held =
            self.subnets.iter().filter(|it| wanted.is_empty() || wanted.contains(&&json!(subnet(**it))));
        let describe = |it: &usize| json!({"SubnetId": subnet(*it), "CidrBlock": format!("10.{it}.0.0/24")});
        let all: Vec<Json> = held.map(describe).collect();
        if all.len() < ids.len() {
            return Err(Error::refused(call, "InvalidSubnetID.NotFound", "No such subnet"));
        }
        let (page, next) = self.page(all, &call.input["NextToken"], &call.input["MaxResults"]);
        Ok(json!({"Subnets": page, "NextToken": next}))
    }

    fn groups(&mut self, call: &Call) -> Result<Json, Error> {
        let arns = [call.input.all("TargetGroupArns"), call.input.all("ResourceArns")].concat();
        assert!(arns.len() <= 20);
        let held = self.groups.iter().filter(|it| arns.is_empty() || arns.contains(&&json!(group(**it))));
        let describe = |it: &usize| match call.operation {
            "DescribeTags" => {
                json!({"ResourceArn": group(*it), "Tags": [{"Key": "n", "Value": it.to_string()}]})
            }
            _ => json!({"TargetGroupArn": group(*it), "Port": it, "TargetType": "ip", "Protocol": "HTTP"}),
        };
        let all: Vec<Json> = held.map(describe).collect();
        if all.len() < arns.len() {
            return Err(crate::account::not_found(call));
        }
        let (page, next) = self.page(all, &call.input["Marker"], &call.input["PageSize"]);
        let member = if call.operation == "DescribeTags" { "TagDescriptions" } else { "TargetGroups" };
        Ok(json!({member: page, "NextMarker": next}))
    }

    fn records(&mut self, input: &Json) -> Json {
        let start = (input.text("HostedZoneId").to_owned(), input.text("StartRecordName").to_owned());
        let in_zone = self.records.range(start.clone()..).take_while(|((zone, _), _)| *zone == start.0);
        let mut size: usize = input.text("MaxItems").parse().unwrap();
        if let Some(chance) = &mut self.short_pages {
            size = size.min(chance.usize(1..12));
        }
        let mut page: Vec<&Json> = in_zone.map(|(_, set)| set).take(size + 1).collect();
        let next = page.split_off(size.min(page.len())).pop().unwrap_or(&Json::Null);
        self.listed += page.len();
        json!({
            "ResourceRecordSets": page,
            "IsTruncated": !next.is_null(),
            "NextRecordName": next["Name"],
            "NextRecordType": next["Type"],
        })
    }

    /// All or nothing.
    fn change_records(&mut self, call: &Call) -> Result<Json, Error> {
        let mut records = self.records.clone();
        for change in call.input.all("ChangeBatch.Changes") {
            let mut set = change["ResourceRecordSet"].clone();
            set["Name"] = format!("{}.", set.text("Name").trim_end_matches('.')).into();
            let key = (call.input.text("HostedZoneId").to_owned(), set.text("Name").to_owned());
            let refusal =
                |words| Err(Error::refused(call, "InvalidChangeBatch", &format!("{} {words}", key.1)));
            match (change.text("Action"), records.remove(&key)) {
                ("CREATE", Some(_)) => return refusal("already exists"),
                ("DELETE", None) => return refusal("it was not found"),
                ("DELETE", Some(_)) => {}
                _ => drop(records.insert(key, set)),
            }
        }
        self.records = records;
        Ok(json!({"ChangeInfo": {"Id": "C1", "Status": "INSYNC"}}))
    }
}
