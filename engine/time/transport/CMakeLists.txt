if(WIN32)
  set(enet_system win32.c)
else()
  set(enet_system unix.c)
  set(enet_defines -DHAS_FCNTL=1 -DHAS_POLL=1 -DHAS_GETADDRINFO=1 -DHAS_GETNAMEINFO=1
                   -DHAS_INET_PTON=1 -DHAS_INET_NTOP=1 -DHAS_MSGHDR_FLAGS=1 -DHAS_SOCKLEN_T=1)
  set(sodium_defines -DHAVE_PTHREAD=1)
endif()

tickwork_source_library(
  enet RECIPE enet
  SOURCES callbacks.c host.c list.c packet.c peer.c protocol.c ${enet_system}
  INCLUDES include
  OPTIONS ${enet_defines})

# Ristretto255 and BLAKE2b, and the portable form of whatever else sodium_init() sets up.
set(sodium_sources
    sodium/codecs.c sodium/core.c sodium/runtime.c sodium/utils.c
    randombytes/randombytes.c randombytes/sysrandom/*.c
    crypto_core/ed25519/*.c crypto_core/ed25519/ref10/*.c crypto_core/salsa/ref/*.c
    crypto_generichash/blake2b/ref/*-ref.c crypto_generichash/blake2b/ref/generichash_blake2b.c
    crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
    crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/*-ref.c
    crypto_pwhash/argon2/blake2b-long.c
    crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
    crypto_scalarmult/ristretto255/ref10/*.c
    crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c
    crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c crypto_verify/sodium/*.c)
list(TRANSFORM sodium_sources PREPEND src/libsodium/)
tickwork_source_library(
  sodium RECIPE sodium
  SOURCES ${sodium_sources}
  INCLUDES src/libsodium/include/sodium
  DEFINES SODIUM_STATIC
  OPTIONS -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN=1 -DHAVE_TI_MODE=1 -DHAVE_INLINE_ASM=1
          -fno-strict-aliasing -fwrapv ${sodium_defines})

if(WIN32)
  target_link_libraries(tickwork_enet PRIVATE ws2_32 winmm)
  target_link_libraries(tickwork_sodium PRIVATE advapi32)
endif()

tickwork_module(transport USES core PRIVATE_USES hash PRIVATE_LINKS tickwork::enet tickwork::sodium)
target_compile_definitions(tickwork_transport PRIVATE TICKWORK_VERSION="${Tickwork_VERSION}")
# It brings in <windows.h>, whose macros take ordinary words such as `far`.
set_source_files_properties(src/enet_transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
