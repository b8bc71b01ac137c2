#include <tickwork/cook/import_worker.hpp>

#include "test_importers.hpp"

int main() { return tw::run_import_worker(tw::test::test_importers()); }
