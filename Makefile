PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv --system-certs

# The Pythons of test-lowest and test-newest: a version, which uv finds or downloads, or a path.
OLDEST ?= 3.11
NEWEST ?= 3.15

# The real data sets, which are not in this repository: see docs/contributing.md.
DATA ?= ../shared/data
OUT ?= results
MODELS := .models

# Tests start hundreds of processes, each of which would otherwise compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chat test test-newest test-lowest test-voice lint docs bench

chat: .venv/.base .venv/.meaning
	@$(BIN)/advisor chat $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto $(ARGS)

test-newest: ITS_PYTHON = $(NEWEST)
test-newest: RESOLUTION = highest
test-lowest: ITS_PYTHON = $(OLDEST)
test-lowest: RESOLUTION = lowest-direct
test-newest test-lowest: test-%: | $(BIN)/uv
	$(UV) venv --quiet --clear --python $(ITS_PYTHON) .venv-$*
	$(UV) pip install --quiet --python .venv-$* --resolution $(RESOLUTION) --editable ".[test]"
	.venv-$*/bin/pytest -n auto $(ARGS)

test-voice: .venv/.test .venv/.piper $(MODELS)/whisper-base
	ADVISOR_RECOGNIZER=$(abspath $(MODELS)/whisper-base) $(BIN)/pytest -m voice $(ARGS)

docs: .venv/.test
	REWRITE_DOCS=1 $(BIN)/pytest tests/test_docs.py

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ON_REAL_DATA := understanding first_lines typed_turns offline replay navigability
BENCHMARKS := startup turn many_values describe catalog_size top_n_speed million_ratings web_load $(ON_REAL_DATA) \
	store_growth oversize pictures paper_sweep policies fairness voice

# One at a time, since most are timed.
.NOTPARALLEL:
bench: $(BENCHMARKS:%=bench-%)

bench-%: .venv/.test
	$(BIN)/python -m benchmarks.$* $(INPUTS)

$(ON_REAL_DATA:%=bench-%): INPUTS = $(DATA) $(OUT)/$*
bench-understanding bench-first_lines bench-typed_turns: INPUTS = $(DATA)
bench-understanding bench-first_lines bench-typed_turns: .venv/.meaning
bench-opening_lines: INPUTS = $(DATA) $(if $(MODEL),--model "$(MODEL)") $(ARGS)
bench-policies: INPUTS = $(DATA)
bench-pictures: INPUTS = $(OUT)
bench-web_load bench-store_growth: INPUTS = $(POSTGRES)
bench-voice: INPUTS = $(MODELS)/whisper-tiny $(MODELS)/whisper-base
bench-voice: .venv/.piper $(MODELS)/whisper-tiny $(MODELS)/whisper-base

# Converting needs PyTorch, which nothing else does.
$(MODELS)/converter/.done:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet torch==2.13.0 transformers ctranslate2
	@touch $@

$(MODELS)/whisper-%: | $(MODELS)/converter/.done
	$(MODELS)/converter/bin/ct2-transformers-converter --model openai/whisper-$* --output_dir $@.part \
		--force --quantization int8 --copy_files tokenizer.json preprocessor_config.json
	mv $@.part $@

IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null

# A .venv whose Python is too old, or is gone, is made anew.
ifeq ($(shell $(BIN)/python $(IS_RECENT) && echo usable),)
.PHONY: .venv/pyvenv.cfg
endif

.venv/pyvenv.cfg:
	@$(PYTHON) $(IS_RECENT) || { \
		found=$$($(PYTHON) --version 2>&1) || found="not installed"; \
		echo "This needs Python 3.11 or later, and $(PYTHON) is $$found." >&2; \
		echo "Install one, and name it: make $(or $(MAKECMDGOALS),chat) PYTHON=python3.13" >&2; \
		exit 1; }
	@$(PYTHON) -m venv --clear --without-pip .venv

$(BIN)/pip: .venv/pyvenv.cfg
	@$(BIN)/python -m ensurepip --default-pip >/dev/null || { \
		echo "Python could not install pip. On Debian and Ubuntu, install python3-venv." >&2; \
		exit 1; }
	@touch $@

.venv/.base: pyproject.toml .venv/pyvenv.cfg | $(BIN)/pip
	@echo "Installing into .venv; this happens once." >&2
	@$(BIN)/pip install --quiet --editable .
	@touch $@

# Some platforms have no wheels for this extra. The chat then goes by words alone, and says so.
.venv/.meaning: .venv/.base
	@$(BIN)/pip install --quiet --only-binary onnxruntime,tokenizers --editable ".[meaning]" \
		2>$@.log || echo "The extra 'meaning' could not be installed; see $@.log." >&2
	@touch $@

$(BIN)/uv: .venv/pyvenv.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	@touch $@

# These extras are large, and uv installs them in a fifth of pip's time.
.venv/.test .venv/.lint .venv/.piper: .venv/.%: pyproject.toml .venv/pyvenv.cfg | $(BIN)/uv
	$(UV) pip install --quiet --python $(BIN)/python --editable ".[$*]"
	@touch $@
