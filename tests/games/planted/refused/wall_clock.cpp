// The tests copy this into src/, where the build must refuse it.

#include <chrono>

bool is_happy_hour() {
  return std::chrono::system_clock::now().time_since_epoch().count() % 2 == 0;
}
