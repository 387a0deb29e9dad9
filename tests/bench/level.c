/* The whole way from a map's source to a level folder, pages and PNGs included. */
#include "tests/bench/bench.h"
#include "tests/lightmap/subjects.h"

void bench_level(void)
{
    save("sunny.json", "{\"world\":\"" DUST2 "\"," DUST2_SKY ",\"bakedLight\":{\"sun\":{}}}");
    const runner ours = command("re2dbake bake sunny.json -o sunny.level --strict");
    once(ours);
    once(command("re2dbake check sunny.level --quiet"));
    report_faster("Dust2 source to a lit level folder", "SAGA's cast shadows on the landscape",
                  race(ours, saga_shadow_pass(), 7), 1);
}
