#include <deque>

#include <gmock/gmock.h>

#include <tickwork/core/log.hpp>

#include "device_choice.hpp"
#include "frame.hpp"

namespace tw::gpu {
namespace {

std::string refusal_of(std::span<const Candidate> candidates, std::string_view name_part = {}) {
  try {
    return candidates[choose_device(candidates, name_part)].name + " was chosen";
  } catch (const Error& error) {
    EXPECT_EQ(error.diagnostic.code, "vulkan.missing");
    return error.diagnostic.message;
  }
}

std::vector<Candidate> laptop() {
  return {{.name = "llvmpipe", .type = VK_PHYSICAL_DEVICE_TYPE_CPU},
          {.name = "Old card", .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, .lacks = "Vulkan 1.3"},
          {.name = "Built in", .type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU}};
}

TEST(DeviceChoice, the_fastest_kind_that_has_the_features_wins) {
  std::vector<Candidate> devices = laptop();
  EXPECT_EQ(choose_device(devices, {}), 2);
  devices.push_back({.name = "New card", .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU});
  EXPECT_EQ(choose_device(devices, {}), 3);
  EXPECT_EQ(choose_device(devices, "pipe"), 0);
}

TEST(DeviceChoice, a_refusal_says_what_each_device_lacks) {
  EXPECT_THAT(refusal_of({}), testing::HasSubstr("no driver offers a device"));
  EXPECT_THAT(refusal_of(laptop(), "card"),
              testing::AllOf(testing::HasSubstr("'Old card' lacks Vulkan 1.3"),
                             testing::HasSubstr("'llvmpipe' does not match TICKWORK_GPU")));
}

// The other tests pass if the layer says nothing, which it also would if it were not there.
TEST(DeviceMemory, more_buffers_than_a_device_may_allow_allocations_share_a_few) {
  Instance instance({}, true);
  const Device device(instance, VK_NULL_HANDLE, {});
  std::deque<Buffer> buffers;
  while (buffers.size() < 5000)
    buffers.emplace_back(device, 4096, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  EXPECT_THAT(device.memory().block_count(), testing::AllOf(testing::Gt(0), testing::Lt(8)));
  EXPECT_THAT(instance.take_validation_messages(), testing::IsEmpty());
}

TEST(ValidationLayer, reports_a_missing_barrier) {
  Instance instance({}, true);
  const Device device(instance, VK_NULL_HANDLE, {});
  Frame frame(device);
  HostBuffer buffer(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  buffer.reserve(16);
  VkCommandBuffer commands = frame.begin();
  vkCmdFillBuffer(commands, buffer.get(), 0, 16, 1);
  EXPECT_THAT(instance.take_validation_messages(), testing::IsEmpty());

  const LogSink outer = set_log_sink([](Severity, std::string_view) {});
  vkCmdFillBuffer(commands, buffer.get(), 0, 16, 2);
  set_log_sink(outer);
  EXPECT_THAT(instance.take_validation_messages(),
              testing::ElementsAre(testing::HasSubstr("WRITE-AFTER-WRITE")));
}

}  // namespace
}  // namespace tw::gpu
