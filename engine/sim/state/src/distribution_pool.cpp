#include <tickwork/content/content.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/distribution_pool.hpp>

namespace tw {

Name DistributionPool::peek() const {
  const Content& content = viewed_world().content();
  const PoolAsset* pool = content.pool(asset_);
  if (pool == nullptr || pool->cycle.empty()) {
    fail("pool.unknown", {"the project has no pool '", asset_, "'"},
         {content.suggest(AssetKind::pool, asset_.text())}, {});
  }
  return pool->cycle[draw_count_ % pool->cycle.size()];
}

Name DistributionPool::draw() {
  const Name outcome = peek();
  ++draw_count_;
  return outcome;
}

}  // namespace tw
