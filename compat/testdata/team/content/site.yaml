title: Our brokers
description: A team's guide, with its own copies of the released broker files and templates.
language: en
base_url: https://guide.example.org/brokers/
edit_url: https://git.example.org/guide/edit/main/
sections: [Guides, Systems]
include:
  systems: true
  evidence: true
