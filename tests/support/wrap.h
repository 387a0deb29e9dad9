/* For programs linked with --wrap=NAME: defines what callers of NAME get, and declares the function
   itself as real_NAME. */
#ifndef RE2D_TESTS_SUPPORT_WRAP_H
#define RE2D_TESTS_SUPPORT_WRAP_H

#define WRAP(type, name, parameters)                                                               \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type faulty_##name parameters __asm__("__wrap_" #name);                                        \
    type faulty_##name parameters

#endif
