# Cross-compiles for 64-bit Arm Linux and runs the results under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# Debian's cross compiler searches the host's headers after its own.
set(LIMBER_HOST_HEADERS ON)
# Leaves out the notes on how GCC 10 changed the passing of small structs.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
