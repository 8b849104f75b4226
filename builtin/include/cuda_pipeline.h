/* The C interface to pipelines and barriers. */
#pragma once
#include <stdint.h>
#include <warplint/base.h>

typedef uint64_t __mbarrier_t, __mbarrier_token_t;
__WL_FN void __pipeline_memcpy_async(void *, const void *, size_t, size_t = 0), __pipeline_commit(),
    __pipeline_wait_prior(size_t), __pipeline_arrive_on(__mbarrier_t *),
    __mbarrier_init(__mbarrier_t *, uint32_t), __mbarrier_inval(__mbarrier_t *);
__WL_FN __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *),
    __mbarrier_arrive_and_drop(__mbarrier_t *);
__WL_FN bool __mbarrier_test_wait(__mbarrier_t *, __mbarrier_token_t),
    __mbarrier_try_wait(__mbarrier_t *, __mbarrier_token_t, uint32_t);
