cmake_minimum_required(VERSION 3.25)
project(SpawnTables LANGUAGES CXX)

find_package(TickworkPlugins REQUIRED)
set(GAME "" CACHE PATH "The project that gets the plugins")

tickwork_plugin(tables PROJECT "${GAME}" SOURCES table.cpp)
tickwork_plugin(spawn_tables PROJECT "${GAME}" SOURCES spawn_tables.cpp)
