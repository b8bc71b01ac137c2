#pragma once

#include <gmock/gmock.h>

#include <tickwork/ui_driver/driver.hpp>

namespace tw::ui {

class Desktop : public testing::Test {
public:
  std::function<void()> note(const char* what) {
    return [this, what] { heard.emplace_back(what); };
  }
  void press(std::initializer_list<const char*> keys) {
    for (const char* key : keys) driver.press(key);
  }

  Ui ui;
  Driver driver{ui, {800, 600}};
  Column& page = ui.root().add<Column>();
  std::vector<std::string> heard;
};

}  // namespace tw::ui
