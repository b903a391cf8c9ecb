# `make TASK ARGS=...` is `python tasks.py TASK ...`.
PYTHON ?= python3
TASKS := run talus test quick thorough soak installed oldest lint weights fairness blind-spots results

.PHONY: $(TASKS)
$(TASKS):
	@"$(PYTHON)" tasks.py $@ $(ARGS)
