#pragma once

// All that a game's simulation needs.

#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/filter.hpp>
#include <tickwork/entity/fixed_buffer.hpp>
#include <tickwork/entity/installer.hpp>
#include <tickwork/entity/proxy.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/entity/spatial.hpp>
#include <tickwork/entity/value_ref.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/math/math.hpp>
#include <tickwork/math/sort.hpp>
#include <tickwork/model/model.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/reactive/alarm.hpp>
#include <tickwork/reactive/collections.hpp>
#include <tickwork/reactive/event.hpp>
#include <tickwork/reactive/expression.hpp>
#include <tickwork/reactive/function.hpp>
#include <tickwork/reactive/timer.hpp>
#include <tickwork/reactive/variable.hpp>
#include <tickwork/state/controls.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/distribution_pool.hpp>
#include <tickwork/state/map.hpp>
#include <tickwork/state/random.hpp>
