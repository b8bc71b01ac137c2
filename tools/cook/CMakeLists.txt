tickwork_module(cook USES core files importer PRIVATE_USES child_process hash importers json pack project
                LINKS Threads::Threads TEST_USES child_process import_data importers pack project)
tickwork_program(tickwork-cook SOURCES main.cpp USES child_process cook importers pack)
