"""EC2's RunInstances: a new instance keeps all that its launch was given."""

from __future__ import annotations

from typing import Any

from moto.core.responses import ActionResult
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models.instances import Instance
from moto.ec2.responses import EC2Response

from .ec2_instance_settings import DEFAULT_SETTINGS, given_to
from .patching import Method, overrides

ON_INTERFACE = ("SubnetId", "SecurityGroupIds", "SecurityGroups", "PrivateIpAddress", "Ipv6AddressCount")
"""What a launch that describes interfaces must say of them, and not of the instance."""

Given = dict[str, Any]


@overrides(EC2Response)
def run_instances(request: Any, original: Method) -> Any:
    backend, given = request.ec2_backend, given_to(request)
    for reservation in backend.reservations.values():
        if any(each.client_token == given.get("ClientToken", "") for each in reservation.instances):
            return ActionResult(reservation)
    if "NetworkInterfaces" in given and (misplaced := [name for name in ON_INTERFACE if name in given]):
        message = f"Network interfaces and an instance-level {misplaced[0]} may not be specified on the same request"
        raise EC2ClientError("InvalidParameterCombination", message)
    if "LaunchTemplate" in given:
        given = {**backend._get_template_from_args(given["LaunchTemplate"]).data, **given}

    result = original()
    for instance in result.result.instances:
        _keep_settings(instance, given)
        _place(instance, given.get("Placement", {}))
        _fill_interfaces(instance, given)
        _make_volumes(instance, given, request._parse_tag_specification().get("volume", {}))
        _request_spot(instance, given.get("InstanceMarketOptions", {}))
    return result


def _keep_settings(instance: Any, given: Given) -> None:
    (facts,) = instance.ec2_backend.describe_instance_types([instance.instance_type]) or [{}]
    is_burstable, cpus = facts.get("BurstablePerformanceSupported"), facts.get("VCpuInfo", {})
    if "CreditSpecification" in given and not is_burstable:
        raise EC2ClientError("InvalidParameterCombination", "The instance type does not support CPU credits")
    usual_credits = "standard" if instance.instance_type.startswith("t2") else "unlimited"
    instance.cpu_credits = given.get("CreditSpecification", {}).get("CpuCredits", usual_credits)
    usual_cpus = {"CoreCount": cpus.get("DefaultCores"), "ThreadsPerCore": cpus.get("DefaultThreadsPerCore")}
    instance.cpu_options = {**usual_cpus, **given.get("CpuOptions", {})}
    instance.disable_api_termination = given.get("DisableApiTermination", False)
    instance.monitoring_state = "enabled" if given.get("Monitoring", {}).get("Enabled") else "disabled"
    for attribute, (member, defaults) in DEFAULT_SETTINGS.items():
        setattr(instance, attribute, {**defaults, **given.get(member, {})})
    reservation = given.get("CapacityReservationSpecification")
    instance.capacity_reservation_specification = reservation or {"CapacityReservationPreference": "open"}


def _place(instance: Any, given: Given) -> None:
    placement = instance.placement
    placement.zone = instance.nics[0].subnet.availability_zone
    placement.host_resource_group_arn = given.get("HostResourceGroupArn")
    placement.tenancy = given.get("Tenancy") or ("host" if placement.host_resource_group_arn else "default")
    placement.partition_number = given.get("PartitionNumber")
    placement.group_name, placement.group_id = given.get("GroupName"), given.get("GroupId")


def _fill_interfaces(instance: Any, given: Given) -> None:
    whole = {**given, "DeviceIndex": 0, "PrimaryIpv6": given.get("EnablePrimaryIpv6")}
    for wanted in given.get("NetworkInterfaces") or [whole]:
        interface = instance.nics[wanted["DeviceIndex"]]
        is_new = "NetworkInterfaceId" not in wanted
        interface.delete_on_termination = wanted.get("DeleteOnTermination", is_new)
        if not is_new:
            continue
        secondary = [each for each in wanted.get("PrivateIpAddresses", []) if not each.get("Primary")]
        interface.private_ip_addresses += secondary
        interface.ipv6_addresses = [each["Ipv6Address"] for each in wanted.get("Ipv6Addresses", [])]
        if count := wanted.get("Ipv6AddressCount"):
            instance.ec2_backend.assign_ipv6_addresses(interface.id, [], count)
        interface.has_primary_ipv6 = bool(wanted.get("PrimaryIpv6"))
    instance.security_groups = list(instance.nics[0]._group_set)
    instance.secondary_interfaces = [_secondary_interface(each) for each in given.get("SecondaryInterfaces", [])]


def _secondary_interface(given: Given) -> Given:
    card, count = given["NetworkCardIndex"], given.get("PrivateIpAddressCount", 1)
    return {
        **given,
        "Attachment": {"DeleteOnTermination": True, "DeviceIndex": 0, "Status": "attached", **given},
        "MacAddress": f"02:00:00:00:00:{card:02x}",
        "PrivateIpAddresses": [{"PrivateIpAddress": f"172.16.{card}.{4 + index}"} for index in range(count)],
        "SecondaryInterfaceId": f"si-{card:017x}",
        "SecondaryNetworkId": f"sn-{1:017x}",
        "SourceDestCheck": True,
        "Status": "in-use",
    }


def _make_volumes(instance: Any, given: Given, tags: dict[str, str]) -> None:
    """The launch's mappings lie over the image's. moto drops the root volume, the IOPS and the throughput."""
    backend = instance.ec2_backend
    for device, mapped in instance.get_block_device_mapping:
        backend.detach_volume(mapped.volume_id, instance.id, device)
        backend.delete_volume(mapped.volume_id)
    devices: dict[str, Given] = {instance.root_device_name: {"VolumeSize": 8}}
    for mapping in given.get("BlockDeviceMappings", []):
        if "Ebs" in mapping:
            devices.setdefault(mapping["DeviceName"], {}).update(mapping["Ebs"])
    for device, ebs in devices.items():
        volume = backend.create_volume(
            size=ebs.get("VolumeSize"),
            zone_name=instance.placement.zone,
            snapshot_id=ebs.get("SnapshotId"),
            encrypted=ebs.get("Encrypted", False),
            kms_key_id=ebs.get("KmsKeyId"),
            volume_type=ebs.get("VolumeType"),
            iops=ebs.get("Iops"),
            throughput=ebs.get("Throughput", 125 if ebs.get("VolumeType") == "gp3" else None),
        )
        volume.add_tags(tags)
        backend.attach_volume(volume.id, instance.id, device, ebs.get("DeleteOnTermination", True))


def _request_spot(instance: Any, market: Given) -> None:
    if market.get("MarketType") != "spot":
        instance.lifecycle = market.get("MarketType")
        return
    options = market.get("SpotOptions", {})
    instance.spot_instance_request_id = instance.id.replace("i-", "sir-")
    instance.spot_request = {
        "InstanceId": instance.id,
        "InstanceInterruptionBehavior": options.get("InstanceInterruptionBehavior", "terminate"),
        "SpotInstanceRequestId": instance.spot_instance_request_id,
        "SpotPrice": f"{float(options.get('MaxPrice', 0.1)):.6f}",
        "State": "active",
        "Status": {"Code": "fulfilled"},
        "Type": options.get("SpotInstanceType", "one-time"),
        "ValidUntil": options.get("ValidUntil"),
    }


def _launched_spot_requests(request: Any) -> list[Given]:
    ids, instances = given_to(request).get("SpotInstanceRequestIds", []), request.ec2_backend.all_instances()
    return [each.spot_request for each in instances if vars(each).get("spot_instance_request_id") in ids]


@overrides(EC2Response)
def describe_spot_instance_requests(request: Any, original: Method) -> Any:
    launched = _launched_spot_requests(request)
    return ActionResult({"SpotInstanceRequests": launched}) if launched else original()


@overrides(EC2Response)
def cancel_spot_instance_requests(request: Any, original: Method) -> Any:
    launched = _launched_spot_requests(request)
    for each in launched:
        each["State"] = "cancelled"
    return ActionResult({"CancelledSpotInstanceRequests": launched}) if launched else original()


@overrides(Instance)
def terminate(instance: Any, original: Method) -> Any:
    """The interfaces that outlive an instance are free again."""
    previous_state = original()
    for interface in instance.nics.values():
        interface.instance, interface.attachment_id, interface.status = None, None, "available"
        interface.delete_on_termination = False
    instance.security_groups = []
    return previous_state


@overrides(EC2Response)
def _parse_block_device_mapping(request: Any, _: Method) -> list[Given]:
    """moto refuses instance store volumes and volumes without a size, so it is shown none."""
    return []
