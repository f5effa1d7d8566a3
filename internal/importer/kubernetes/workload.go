package kubernetes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Workload is a Deployment or a StatefulSet, with what scales it.
type Workload struct {
	Name string
	At   topology.Place
	// Declared is false if the files have only its scaler.
	Declared bool
	// Aliases are the other names by which its application may be known: those of its images and its labels.
	Aliases []string

	Replicas, Grace topology.Field
	// Rollout holds max_unavailable and max_surge, as a scenario's deploy event takes them.
	Rollout map[string]any
	// Env holds the variables of its containers. One that comes from a Secret is unknown.
	Env map[string]topology.Field
	// Scaler is nil if it has none.
	Scaler *Scaler
}

// Scaler is a ScaledObject of KEDA, or a HorizontalPodAutoscaler, which has no triggers.
type Scaler struct {
	At                                       topology.Place
	Min, Max, Every, Cooldown, Stabilization topology.Field
	Triggers                                 []Trigger
	// Unread lists what is set and not modelled. It is called once the scaler is known to concern messaging.
	Unread func()
}

// Trigger is a backlog that KEDA watches.
type Trigger struct {
	At topology.Place
	// Family is that of the broker, as in package topology.
	Family string
	// Topics are Kafka's, or JetStream's one stream. Group is the consumer group, the queue, the consumer or the subscription.
	Topics []string
	Group  topology.Field
	// Target is the backlog for each replica. Its value is nil if KEDA watches something else, such as a rate.
	Target topology.Field
	// CountsInFlight is nil where the broker leaves no choice.
	CountsInFlight *bool
	// AllowsIdle says that KEDA may start more replicas than there are partitions.
	AllowsIdle bool
}

// Workloads returns every workload, and one for each scaler whose workload is not in the files.
func (m *Manifests) Workloads() (all []*Workload) {
	configMaps := m.index("v1", "ConfigMap")
	var byName topology.Index[*Workload]
	for _, o := range append(m.each("apps", "Deployment", "StatefulSet"), m.each("argoproj.io", "Rollout")...) {
		if w := readWorkload(o, configMaps); w != nil {
			all = append(all, w)
			byName.Add(o.name, o.at.File, w)
		}
	}
	for _, o := range append(m.each("keda.sh", "ScaledObject"), m.each("autoscaling", "HorizontalPodAutoscaler")...) {
		name := cmp.Or(o.text("spec", "scaleTargetRef", "name"), o.text("spec", "scaleTargetRef", "deploymentName"), o.name)
		w := byName.Nearest(name, o.at.File)
		switch {
		case w == nil:
			w = &Workload{Name: name, At: o.at}
			all = append(all, w)
		case w.Scaler != nil && o.kind != "ScaledObject":
			continue
		case w.Scaler != nil: // such as one for each environment
			w = new(*w)
			all = append(all, w)
		}
		w.Scaler = readScaler(o, w)
	}
	return all
}

// readWorkload returns nil for a patch, which has no image.
func readWorkload(o *object, configMaps *topology.Index[*object]) *Workload {
	w := &Workload{
		Name: o.name, At: o.at, Declared: true, Env: map[string]topology.Field{}, Rollout: map[string]any{},
		Replicas: o.get("replicas"), Grace: o.get("template", "spec", "terminationGracePeriodSeconds"),
	}
	for _, container := range yamlfile.Items(yamlfile.Get(o.spec(), "template", "spec", "containers")) {
		if image := yamlfile.String(yamlfile.Get(container, "image")); image != "" {
			name, _, _ := strings.Cut(path.Base(image), ":")
			w.Aliases = append(w.Aliases, name)
		}
		readEnv(o, container, configMaps, w.Env)
	}
	if w.Aliases == nil {
		return nil
	}
	w.Aliases = append(w.Aliases, o.text("metadata", "labels", "app"), o.text("metadata", "labels", "app.kubernetes.io/name"))
	switch {
	case o.kind == "StatefulSet":
		w.Rollout["max_unavailable"], w.Rollout["max_surge"] = 1, 0
	case o.get("strategy", "type").Text() == "Recreate":
		w.Rollout["max_unavailable"], w.Rollout["max_surge"] = "100%", 0
	default:
		for key, own := range map[string]string{"max_unavailable": "maxUnavailable", "max_surge": "maxSurge"} {
			if f := o.get("strategy", "rollingUpdate", own); portion.MatchString(f.Text()) {
				w.Rollout[key] = scenario.YAML(f.Text())
			}
		}
	}
	return w
}

var portion = regexp.MustCompile(`^(\d{1,4}|\d{1,2}%|100%)$`)

func readEnv(o *object, container *node, configMaps *topology.Index[*object], env map[string]topology.Field) {
	for _, from := range yamlfile.Items(yamlfile.Get(container, "envFrom")) {
		if cm := configMaps.Nearest(yamlfile.String(yamlfile.Get(from, "configMapRef", "name")), o.at.File); cm != nil {
			for key := range yamlfile.Pairs(yamlfile.Get(cm.root, "data")) {
				env[yamlfile.String(yamlfile.Get(from, "prefix"))+key.Value] = o.Field(cm.at, yamlfile.Get(cm.root, "data"), key.Value)
			}
		}
	}
	for _, variable := range yamlfile.Items(yamlfile.Get(container, "env")) {
		name := yamlfile.String(yamlfile.Get(variable, "name"))
		f, reference := o.Field(o.at, variable, "value"), yamlfile.Get(variable, "valueFrom", "configMapKeyRef")
		if cm := configMaps.Nearest(yamlfile.String(yamlfile.Get(reference, "name")), o.at.File); cm != nil {
			f = o.Field(cm.at, yamlfile.Get(cm.root, "data"), yamlfile.String(yamlfile.Get(reference, "key")))
		}
		if !f.Given && yamlfile.Get(variable, "valueFrom") != nil || strings.Contains(f.Text(), "$(") {
			f = topology.Field{Place: o.Place(variable, o.at.Of), Value: topology.Unknown(name)}
			f.Unknown = true
		}
		f.Name = name
		env[name] = f
	}
}

func readScaler(o *object, w *Workload) *Scaler {
	if o.kind != "ScaledObject" {
		return &Scaler{At: o.at, Min: o.get("minReplicas"), Max: o.get("maxReplicas"), Unread: func() {
			o.Note(o.at, o.at.Of+" scales by a metric that is not modelled", "the scenario keeps the number of workers fixed")
		}}
	}
	s := &Scaler{
		At: o.at, Min: o.get("minReplicaCount"), Max: o.get("maxReplicaCount"), Every: o.get("pollingInterval"), Cooldown: o.get("cooldownPeriod"),
		Stabilization: o.get("advanced", "horizontalPodAutoscalerConfig", "behavior", "scaleDown", "stabilizationWindowSeconds"),
	}
	triggers := yamlfile.Items(o.get("triggers").Value)
	var others []topology.Field
	for _, n := range triggers {
		kind := o.Field(o.at, n, "type")
		if trigger := readTrigger(o, w, kind, yamlfile.Get(n, "metadata")); trigger.Family != "" {
			s.Triggers = append(s.Triggers, trigger)
		} else {
			others = append(others, kind)
		}
	}
	s.Unread = func() {
		for _, kind := range others {
			o.Note(kind.Place, "the "+kind.Text()+" trigger of "+o.at.Of+" is not modelled", "the scenario runs without it")
		}
		o.ListUnread(o.at, o.spec(), "scaleTargetRef triggers name restoreToOriginalReplicaCount")
	}
	if slices.ContainsFunc(others, func(kind topology.Field) bool {
		return topology.NamedLike(kind.Text(), "redis", "pulsar", "servicebus", "eventhub", "queue", "kinesis", "nsq", "stan", "activemq", "artemis", "solace", "ibmmq")
	}) {
		s.Unread()
	}
	return s
}

// connection lists the keys of a trigger that say how KEDA reaches the broker.
const connection = "bootstrap* host* protocol vhostName tls sasl* unsafeSsl version timeout aws* identityOwner account natsServer* useHttps " +
	"credentials* username* password* oauth* scopes ca cert key* offsetResetPolicy "

// readTrigger returns a trigger with no family for a type that is not modelled.
func readTrigger(o *object, w *Workload, kind topology.Field, metadata *node) Trigger {
	at := kind.Place
	get := func(key string) topology.Field {
		f := o.Field(at, metadata, key)
		if variable := o.Field(at, metadata, key+"FromEnv"); !f.Given && variable.Given {
			if f = w.Env[variable.Text()]; !f.Given {
				f = variable
				f.Unknown, f.Value = true, topology.Unknown(variable.Text())
			}
		}
		return f
	}
	withDefault := func(f topology.Field, value string) topology.Field {
		if !o.Known(f) {
			f.Value = topology.Word(value)
		}
		return f
	}
	trigger := Trigger{At: at}
	switch kind.Text() {
	case "kafka", "apache-kafka":
		trigger.Family, trigger.Group, trigger.Target = topology.Kafka, get("consumerGroup"), withDefault(get("lagThreshold"), "10")
		trigger.Topics, trigger.AllowsIdle = strings.FieldsFunc(get("topic").Text(), func(r rune) bool { return r == ',' || r == ' ' }), o.IsOn(get("allowIdleConsumers"))
	case "nats-jetstream":
		trigger.Family, trigger.Group, trigger.Target = topology.JetStream, get("consumer"), withDefault(get("lagThreshold"), "10")
		trigger.Topics = []string{get("stream").Text()}
	case "rabbitmq":
		trigger.Family, trigger.Group, trigger.Target = topology.RabbitMQ, get("queueName"), withDefault(get("value").Or(get("queueLength")), "20")
		if mode := get("mode"); mode.Given && mode.Text() != "QueueLength" {
			trigger.Target.Value = nil
		}
		// Over AMQP, KEDA sees only the messages that are ready.
		overHTTP := get("protocol").Text() == "http" || strings.HasPrefix(get("host").Text(), "http")
		trigger.CountsInFlight = new(overHTTP && !o.IsOn(get("excludeUnacknowledged")))
	case "aws-sqs-queue":
		trigger.Family, trigger.Group, trigger.Target = topology.SQS, get("queueURL"), withDefault(get("queueLength"), "5")
		trigger.CountsInFlight = new(!o.IsOff(get("scaleOnInFlight")))
	case "gcp-pubsub":
		trigger.Family, trigger.Group, trigger.Target = topology.PubSub, get("subscriptionName"), withDefault(get("value").Or(get("subscriptionSize")), "10")
		if mode := get("mode"); mode.Given && mode.Text() != "SubscriptionSize" && mode.Text() != "NumUndeliveredMessages" {
			trigger.Target.Value = nil
		}
	default:
		return trigger
	}
	o.ListUnread(at, metadata, connection)
	return trigger
}
