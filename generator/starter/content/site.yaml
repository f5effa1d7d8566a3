title: Our messaging guide
description: How our services use their brokers, and what happens when they fail.

# Where the site will be published, and where its sources can be edited.
# base_url: https://example.org/guide/
# edit_url: https://example.org/repository/edit/main/

# Built-in pages to publish beside your own: one for each broker, and the guides
# with their glossary and tools. Findings link to those guides.
include:
  systems: true
  guides: true
