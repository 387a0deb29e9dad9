all: out/hall.re2dworld out/hall.png

out/%.re2dworld: maps/%.re2dmap
	re2dbake bake $< -o $@ --depfile $@.d --quiet

out/%.png: scenes/%.json
	re2dbake render $< -o $@ --depfile $@.d --quiet

-include $(wildcard out/*.d)
