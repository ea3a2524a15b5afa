//! The data source `aws_ec2_instance_type`.

use engine::{Context, Definition, JsonExt, call};
use tfplugin::Value;

const MEMBERS: &[(&str, &str)] = &[
    ("bandwidth_weightings", "NetworkInfo.BandwidthWeightings"),
    ("boot_modes", "SupportedBootModes"),
    ("default_cores", "VCpuInfo.DefaultCores"),
    ("default_network_card_index", "NetworkInfo.DefaultNetworkCardIndex"),
    ("default_threads_per_core", "VCpuInfo.DefaultThreadsPerCore"),
    ("default_vcpus", "VCpuInfo.DefaultVCpus"),
    ("ebs_encryption_support", "EbsInfo.EncryptionSupport"),
    ("ebs_nvme_support", "EbsInfo.NvmeSupport"),
    ("ebs_optimized_support", "EbsInfo.EbsOptimizedSupport"),
    ("ebs_performance_baseline_bandwidth", "EbsInfo.EbsOptimizedInfo.BaselineBandwidthInMbps"),
    ("ebs_performance_baseline_iops", "EbsInfo.EbsOptimizedInfo.BaselineIops"),
    ("ebs_performance_baseline_throughput", "EbsInfo.EbsOptimizedInfo.BaselineThroughputInMBps"),
    ("ebs_performance_maximum_bandwidth", "EbsInfo.EbsOptimizedInfo.MaximumBandwidthInMbps"),
    ("ebs_performance_maximum_iops", "EbsInfo.EbsOptimizedInfo.MaximumIops"),
    ("ebs_performance_maximum_throughput", "EbsInfo.EbsOptimizedInfo.MaximumThroughputInMBps"),
    ("efa_maximum_interfaces", "NetworkInfo.EfaInfo.MaximumEfaInterfaces"),
    ("efa_supported", "NetworkInfo.EfaSupported"),
    ("ena_srd_supported", "NetworkInfo.EnaSrdSupported"),
    ("ena_support", "NetworkInfo.EnaSupport"),
    ("encryption_in_transit_supported", "NetworkInfo.EncryptionInTransitSupported"),
    ("fpgas", "FpgaInfo.Fpgas"),
    ("fpgas.memory_size", "MemoryInfo.SizeInMiB"),
    ("gpus", "GpuInfo.Gpus"),
    ("gpus.memory_size", "MemoryInfo.SizeInMiB"),
    ("id", "InstanceType"),
    ("inference_accelerators", "InferenceAcceleratorInfo.Accelerators"),
    ("inference_accelerators.memory_size", "MemoryInfo.SizeInMiB"),
    ("instance_disks", "InstanceStorageInfo.Disks"),
    ("instance_disks.size", "SizeInGB"),
    ("ipv6_supported", "NetworkInfo.Ipv6Supported"),
    ("maximum_ipv4_addresses_per_interface", "NetworkInfo.Ipv4AddressesPerInterface"),
    ("maximum_ipv6_addresses_per_interface", "NetworkInfo.Ipv6AddressesPerInterface"),
    ("maximum_network_cards", "NetworkInfo.MaximumNetworkCards"),
    ("maximum_network_interfaces", "NetworkInfo.MaximumNetworkInterfaces"),
    ("media_accelerators", "MediaAcceleratorInfo.Accelerators"),
    ("media_accelerators.memory_size", "MemoryInfo.SizeInMiB"),
    ("memory_size", "MemoryInfo.SizeInMiB"),
    ("network_cards", "NetworkInfo.NetworkCards"),
    ("network_cards.baseline_bandwidth", "BaselineBandwidthInGbps"),
    ("network_cards.index", "NetworkCardIndex"),
    ("network_cards.maximum_interfaces", "MaximumNetworkInterfaces"),
    ("network_cards.peak_bandwidth", "PeakBandwidthInGbps"),
    ("network_cards.performance", "NetworkPerformance"),
    ("network_performance", "NetworkInfo.NetworkPerformance"),
    ("neuron_devices", "NeuronInfo.NeuronDevices"),
    ("neuron_devices.core_count", "CoreInfo.Count"),
    ("neuron_devices.core_version", "CoreInfo.Version"),
    ("neuron_devices.memory_size", "MemoryInfo.SizeInMiB"),
    ("nitro_tpm_supported_versions", "NitroTpmInfo.SupportedVersions"),
    ("supported_architectures", "ProcessorInfo.SupportedArchitectures"),
    ("supported_cpu_features", "ProcessorInfo.SupportedFeatures"),
    ("supported_placement_strategies", "PlacementGroupInfo.SupportedStrategies"),
    ("supported_usages_classes", "SupportedUsageClasses"),
    ("sustained_clock_speed", "ProcessorInfo.SustainedClockSpeedInGhz"),
    ("total_fpga_memory", "FpgaInfo.TotalFpgaMemoryInMiB"),
    ("total_gpu_memory", "GpuInfo.TotalGpuMemoryInMiB"),
    ("total_inference_memory", "InferenceAcceleratorInfo.TotalInferenceMemoryInMiB"),
    ("total_instance_storage", "InstanceStorageInfo.TotalSizeInGB"),
    ("total_media_memory", "MediaAcceleratorInfo.TotalMediaMemoryInMiB"),
    ("total_neuron_device_memory", "NeuronInfo.TotalNeuronDeviceMemoryInMiB"),
    ("valid_cores", "VCpuInfo.ValidCores"),
    ("valid_threads_per_core", "VCpuInfo.ValidThreadsPerCore"),
];

pub fn define() -> Definition {
    let search = call("DescribeInstanceTypes").at("InstanceTypes").sends(&["instance_type"]);
    Definition::new(super::service()).search(search).members(MEMBERS).derive_several(&[], absent_numbers)
}

/// The figures of a part that the type lacks are null, and not 0.
fn absent_numbers(cx: &Context) -> Value {
    let of_optional_part = |attribute: &str| {
        ["ebs_performance_", "efa_max", "total_"].iter().any(|start| attribute.starts_with(start))
    };
    let absent = MEMBERS
        .iter()
        .filter(|(attribute, member)| of_optional_part(attribute) && cx.found.at(member).is_null());
    Value::object(absent.map(|(attribute, _)| (*attribute, Value::Null)))
}
