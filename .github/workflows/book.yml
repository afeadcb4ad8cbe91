name: Check and publish the book

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

# A newer push ends an older run, which could otherwise publish after it.
concurrency:
  group: book-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its Chromium
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # The tests describe the course as it came, and a student edition has none.
      - id: tests
        if: vars.BUILD_ONLY != 'true' && hashFiles('tests/conftest.py') != ''
        run: bash .ci/run
        env:
          TORCH_INDEX: https://download.pytorch.org/whl/cpu # the default build brings CUDA
      - name: Only check the chapters, and build
        if: steps.tests.outcome == 'skipped'
        run: |
          apt-get update -qq
          apt-get install -y -qq npm >/dev/null
          pip install -q -r requirements.txt
          jupyter-book build .
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v6
        with:
          name: notebooks
          path: _build/html/notebooks/**/*.ipynb

  publish:
    needs: check
    # A private repository's site would still be public, solutions and all.
    if: >-
      github.event_name != 'pull_request'
      && github.ref_name == github.event.repository.default_branch
      && (!github.event.repository.private || vars.PUBLISH_PRIVATE == 'true')
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # Colab reads a branch, and not a site. This one holds the latest notebooks and nothing else.
  colab:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: notebooks
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init -q -b portable-notebooks
          git add .
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit -q -m "Derive the notebooks from $GITHUB_SHA"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" portable-notebooks
