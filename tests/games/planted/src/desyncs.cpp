// Desyncs that only running the game can find. Those that the build refuses are in refused/.

#include <functional>
#include <vector>

#include <tickwork/tickwork.hpp>

namespace {

int tickets_sold = 0;

}  // namespace

struct StaticVariable : tw::Process<StaticVariable> {
  int ticket = 0;
  TW_FIELDS(ticket)

  struct Selling : State {
    void trans(StaticVariable& self) {
      if (tw::current_tick() == 20) self.ticket = ++tickets_sold;
    }
  };

  void init() { go_later<Selling>(); }
};
TW_REGISTER(StaticVariable)

struct Shield {
  /// A constructor of its own stops the compiler from zeroing `charge`.
  Shield() : size(3) {}

  int size;
  int charge;
  TW_FIELDS(size, charge)
};

struct UninitialisedField : tw::Process<UninitialisedField> {
  tw::Vector<Shield> shields;
  TW_FIELDS(shields)

  struct Arming : State {
    void trans(UninitialisedField& self) {
      if (tw::current_tick() == 30) self.shields.resize(1);
    }
  };

  void init() { go_later<Arming>(); }
};
TW_REGISTER(UninitialisedField)

struct AddressOrder : tw::Process<AddressOrder> {
  tw::Vector<int> red;
  tw::Vector<int> blue;
  int first_to_move = 0;
  TW_FIELDS(red, blue, first_to_move)

  struct Choosing : State {
    void trans(AddressOrder& self) {
      if (tw::current_tick() != 40) return;
      self.red.assign(10, 1);
      self.blue.assign(10, 2);
      self.first_to_move = *std::min(self.red.data(), self.blue.data(), std::less());
    }
  };

  void init() { go_later<Choosing>(); }
};
TW_REGISTER(AddressOrder)

struct HeapVector : tw::Process<HeapVector> {
  int sum = 0;
  TW_FIELDS(sum)

  struct Collecting : State {
    tw::Task code(HeapVector& self) {
      co_await tw::until([] { return tw::current_tick() == 50; });
      const std::vector<int> kept(100, 1);
      co_await tw::next_tick();
      self.sum = kept.back();
    }
  };

  void init() { go_later<Collecting>(); }
};
TW_REGISTER(HeapVector)
