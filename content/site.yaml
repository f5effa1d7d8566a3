title: brokerlab
description: A field guide to message brokers that you can run.
edit_url: https://github.com/brokerlab-dev/brokerlab/edit/main/
sections: [Basics, Patterns, Operating, Choosing, Reference, Systems, Clients, Compare, Tools]
include:
  systems: true
  evidence: true
