package spring

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Config is an application's settings under some profiles and environment variables.
type Config struct {
	t    *topology.Topology
	app  *App
	Name string
	// At is the first of its messaging settings.
	At topology.Place

	values map[string]*entry
	// inOrder holds the keys of values, as they first appear in the files.
	inOrder []string
	active  []string
}

type entry struct {
	property
	// of is the object that sets it as an environment variable, or "".
	of   string
	used bool
}

// Configure works out the settings that are in force. profiles is a list with commas, and may be empty.
func (a *App) Configure(env map[string]topology.Field, profiles string) *Config {
	c := a.under(env, nil)
	chosen := list(cmp.Or(profiles, c.get("spring.profiles.active").Text()))
	if chosen == nil {
		chosen = list(cmp.Or(c.get("spring.profiles.default").Text(), "default"))
	}
	active := append(list(c.get("spring.profiles.include").Text()), chosen...)
	for _, profile := range slices.Clone(active) {
		active = append(active, list(c.get("spring.profiles.group."+profile).Text())...)
	}
	c = a.under(env, active)
	// Where only a profile has messaging settings, that profile is what there is to audit.
	if others := c.otherProfiles(); profiles == "" && !c.HasClient() && len(others) > 0 {
		pick := max(slices.IndexFunc(others, func(profile string) bool { return strings.HasPrefix(profile, "prod") }), 0)
		c = a.under(env, append(active, others[pick]))
	}
	return c
}

func list(text string) []string {
	if text == "" {
		return nil
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

func (a *App) under(env map[string]topology.Field, active []string) *Config {
	c := &Config{t: a.t, app: a, Name: append(a.Names(), "application")[0], values: map[string]*entry{}, active: active}
	documents := slices.DeleteFunc(slices.Clone(a.documents), func(d document) bool { return !d.isActive(active) })
	slices.SortStableFunc(documents, func(x, y document) int { return slices.Index(active, x.profile) - slices.Index(active, y.profile) })
	for _, d := range documents {
		for _, p := range d.properties {
			if c.values[relaxed(p.name)] == nil {
				c.inOrder = append(c.inOrder, relaxed(p.name))
			}
			c.values[relaxed(p.name)] = &entry{property: p}
		}
	}
	for _, name := range topology.SortedKeys(env) {
		if f := env[name]; f.Given {
			if c.values[relaxed(name)] == nil && isMessaging(name) {
				c.inOrder = append(c.inOrder, relaxed(name))
			}
			c.values[relaxed(name)] = &entry{property: property{name, f.Text(), f.Pos}, of: f.Of}
		}
	}
	c.At = topology.Place{Pos: a.first.Start(), Of: topology.OneLine(c.Name), Given: true}
	if i := slices.IndexFunc(c.inOrder, isMessaging); i >= 0 {
		c.At.Pos = c.values[c.inOrder[i]].pos
	}
	return c
}

func isMessaging(name string) bool {
	name = relaxed(name)
	return strings.HasPrefix(name, "springkafka") || strings.HasPrefix(name, "springrabbitmq") || strings.HasPrefix(name, "springcloudstream")
}

func (d document) isActive(active []string) bool {
	return (d.profile == "" || slices.Contains(active, d.profile)) && (d.condition == "" || matches(d.condition, active))
}

var (
	profileName = regexp.MustCompile(`[^\s!&|(),]+`)
	innermost   = regexp.MustCompile(`\([^()]*\)`)
)

// matches evaluates a profile expression such as "prod & (eu | us)".
func matches(expression string, active []string) bool {
	bit := map[bool]string{true: "1", false: "0"}
	expression = profileName.ReplaceAllStringFunc(expression, func(name string) string { return bit[slices.Contains(active, name)] })
	flat := func(text string) bool {
		text = strings.NewReplacer("!1", "0", "!0", "1", ",", "|").Replace(strings.ReplaceAll(strings.Trim(text, "()"), " ", ""))
		return slices.ContainsFunc(strings.Split(text, "|"), func(all string) bool { return !strings.Contains(all, "0") })
	}
	for range yamlfile.MaxDepth {
		expression = innermost.ReplaceAllStringFunc(expression, func(inner string) string { return bit[flat(inner)] })
	}
	return flat(expression)
}

// otherProfiles returns those that are not active and that have messaging settings.
func (c *Config) otherProfiles() (others []string) {
	for _, d := range c.app.documents {
		name := cmp.Or(d.profile, profileName.FindString(d.condition))
		if !d.isActive(c.active) && !slices.Contains(others, name) && !slices.Contains(c.active, name) &&
			slices.ContainsFunc(d.properties, func(p property) bool { return isMessaging(p.name) && !isConnection(p.name) }) {
			others = append(others, name)
		}
	}
	return others
}

// get returns the first of some properties that is set, with its placeholders replaced.
func (c *Config) get(names ...string) topology.Field {
	f := topology.Field{Place: topology.Place{Pos: c.At.Pos, Name: names[0], Of: c.At.Of}}
	for _, name := range names {
		e := c.values[relaxed(name)]
		if e == nil {
			continue
		}
		e.used = true
		budget := 100
		if value := strings.TrimSpace(c.expand(e.value, &budget)); !f.Given && value != "" {
			f.Pos, f.Name, f.Of = e.pos, topology.OneLine(e.name), cmp.Or(e.of, f.Of)
			f.Given, f.Unknown, f.Value = true, strings.Contains(value, "${") || strings.Contains(value, "#{"), topology.Text(value)
		}
	}
	return f
}

// expand replaces each ${name} and ${name:default}. One that has no value stays as it is.
func (c *Config) expand(text string, budget *int) string {
	start := strings.Index(text, "${")
	if *budget--; start < 0 || *budget < 0 {
		return text
	}
	for end, depth := start, 0; end < len(text); end++ {
		switch {
		case text[end] == '{':
			depth++
		case text[end] == '}' && depth > 1:
			depth--
		case text[end] == '}':
			name, fallback, hasFallback := strings.Cut(text[start+2:end], ":")
			value := topology.Placeholder(name)
			if e := c.values[relaxed(name)]; e != nil && e.value != value && !isSecret(name) {
				value = c.expand(e.value, budget)
			} else if e == nil && hasFallback && !isSecret(name) {
				value = c.expand(fallback, budget)
			}
			return text[:start] + value + c.expand(text[end+1:], budget)
		}
	}
	return text
}

func isSecret(name string) bool {
	return topology.NamedLike(name, "password", "passwd", "secret", "token", "credential", "jaas", "api key", "apikey")
}

// has reports whether some property, other than those of the connection, starts with one of the prefixes.
func (c *Config) has(prefixes ...string) bool {
	return slices.ContainsFunc(c.inOrder, func(key string) bool {
		return !isConnection(c.values[key].name) && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, relaxed(prefix)) })
	})
}

// isConnection reports whether a property only says how to reach the broker.
func isConnection(name string) bool {
	return isSecret(name) || topology.NamedLike(name, "bootstrap", "ssl ", "sasl ", "security ", "host ", "port ", "addresses ", "username ", "client id ", "clientid ",
		"schema ", "basic auth ", "admin ", "cache ", "connection", "requested ", "observation ", "endpoint ", "dns ")
}

// isAboutPayloads reports whether a property says how a message is turned into bytes.
func isAboutPayloads(name string) bool {
	return topology.NamedLike(name, "serializer ", "deserializer ", "json ", "avro ", "protobuf ", "compression ", "serde ", "auto register ")
}

// HasClient reports whether the application has settings of a consumer or a producer.
func (c *Config) HasClient() bool { return c.has("spring.kafka", "spring.rabbitmq") }

// ListUnread notes the profiles that were not read, and the messaging properties that were not used.
func (c *Config) ListUnread() {
	if others := c.otherProfiles(); len(others) > 0 {
		c.t.Note(c.At, c.Name+" is read under "+words.List(c.active)+", and has other messaging settings under "+words.List(others), "pick a profile with --profile")
	}
	if !c.HasClient() && !c.has("spring.cloud.stream") && slices.ContainsFunc(c.inOrder, isMessaging) {
		c.t.Note(c.At, "the settings of "+c.Name+" only say how to reach its broker, so whether it reads or writes is unknown", "set one of its listener or producer properties, or write a scenario with its client")
	}
	if f := c.get("spring.config.import"); f.Given && c.HasClient() {
		c.t.Note(f.Place, "what spring.config.import of "+c.Name+" brings in is not read", "audit those files too")
	}
	told := map[string]bool{}
	for _, key := range c.inOrder {
		e := c.values[key]
		if e.used || !isMessaging(key) || isConnection(e.name) || isAboutPayloads(e.name) || strings.HasSuffix(key, "virtualhost") {
			continue
		}
		name := e.name
		for _, whole := range []string{"spring.cloud.stream", "spring.kafka.streams"} {
			if strings.HasPrefix(key, relaxed(whole)) {
				name = whole
			}
		}
		if !told[name] {
			told[name] = true
			c.t.Note(topology.Place{Pos: e.pos}, name+" of "+c.Name+" is not modelled", "the scenario runs without it")
		}
	}
}

var isoDuration = strings.NewReplacer("P", "", "T", "")

// span reads a duration as Spring does: in milliseconds, with a unit, or as in PT30S.
func (c *Config) span(f topology.Field) (scenario.Duration, bool) {
	if text := strings.ToUpper(f.Text()); strings.HasPrefix(text, "P") && !f.Unknown {
		f.Value = topology.Text(isoDuration.Replace(text))
	}
	return c.t.Span(f, time.Millisecond)
}

func (c *Config) setSpan(p *topology.Part, key string, f topology.Field) {
	f.Unit = time.Millisecond
	p.Places[key] = f.Place
	if d, ok := c.span(f); ok {
		p.Set(key, f, d.String())
	}
}

// choice returns which of the words a property holds, in any of Spring's spellings, or "".
func (c *Config) choice(f topology.Field, options ...string) string {
	if i := slices.IndexFunc(options, func(option string) bool { return relaxed(option) == relaxed(f.Text()) }); i >= 0 {
		return options[i]
	}
	return c.t.Choice(f, options...)
}

// threads reads how many consumers each instance runs.
func (c *Config) threads(f topology.Field) Threads {
	n, _ := c.t.Number(f)
	return Threads{Count: int(min(max(n, 1), 1000)), From: f}
}

// Threads is how many consumers each instance of an application runs.
type Threads struct {
	Count int
	From  topology.Field
}

// Mention is a topic or a queue that one of the application's own properties names.
type Mention struct {
	topology.Field
	// In and Out say that the property's name suggests reading, or writing. Neither may.
	In, Out bool
}

var destination = regexp.MustCompile(`^(\$\{[\w.-]+\}|[\w.:-])+$`)

// Mentions returns the names that look like those of topics, or of queues. Spring takes them from
// annotations in the code, which usually refer to properties such as app.orders.topic.
func (c *Config) Mentions(noun string) (found []Mention) {
	holds := regexp.MustCompile(`(?i)` + noun + `s?([._-]?names?)?(\[\d+\])?$|[._]` + noun + `s?\.[^.]+(\.name)?$`)
	for _, key := range c.inOrder {
		name := c.values[key].name
		if isMessaging(key) || isSecret(name) || !holds.MatchString(name) ||
			topology.NamedLike(name[strings.LastIndexByte(name, '.')+1:], "group", "key ", "exchange", "routing", "type ", "policy", "prefix", "suffix", "pattern") {
			continue
		}
		f := c.get(name)
		for _, value := range list(f.Text()) {
			_, isBool := yamlfile.ParseBool(value)
			if _, notSpan := scenario.ParseDuration(value); isBool || notSpan == nil || strings.Trim(value, "0123456789.-") == "" || !destination.MatchString(value) {
				continue
			}
			f.Value = topology.Text(value)
			found = append(found, Mention{
				Field: f, In: topology.NamedLike(name, "in ", "input", "inbound", "incoming", "consum", "listen", "source", "subscri"),
				Out: topology.NamedLike(name, "out ", "output", "outbound", "outgoing", "produc", "publish", "send", "target", "sink") ||
					topology.NamedLike(name+" "+value, "dlt ", "retry") || topology.NamedForDeadLetters(name+" "+value),
			})
		}
	}
	return found
}
