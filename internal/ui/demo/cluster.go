package demo

import (
	"cmp"
	"math"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

const clusterView = "cluster"

// drawCluster draws the nodes at the end of the run, over the journey of one message.
func (d *Drawing) drawCluster(message int) (err error) {
	r := d.runs[0]
	if !r.HasCluster() {
		return diag.Problem{What: "the cluster view needs a scenario with nodes", Remedy: "add a line such as cluster: {nodes: 3}"}
	}
	if d.followed, err = r.Follow(cmp.Or(message, r.Notable.FirstSend()), nil); err != nil {
		return err
	}
	d.Animation = stepThrough(d.runs)
	for _, step := range d.followed.Steps {
		if step.Copy == 0 {
			d.Animation.TimesMS = append(d.Animation.TimesMS, min(step.AtMS, r.SpanMS))
		}
	}
	slices.Sort(d.Animation.TimesMS)
	d.Animation.TimesMS = slices.Compact(d.Animation.TimesMS)

	end, moment := d.Moment(math.Inf(1)), numbered("moment", 0)
	d.Parts["clock"] = end["clock"]
	d.Parts["picture"] = markup.E("div", markup.A("data-part", moment), end[moment]) + d.clusterFoot() +
		markup.E("div.cluster-journey",
			markup.E("label", picture.FollowedIcon(), "Follow message ",
				markup.E("input.sim-follow", markup.A("type", "number"), markup.A("min", 1), markup.A("max", r.Result.Published), markup.A("value", d.followed.Message))),
			markup.E("div", markup.A("data-part", "journey"), end["journey"]))
	return nil
}

// clusterFoot has the key to the nodes, and a way back from what the reader has done to them.
func (d *Drawing) clusterFoot() markup.HTML {
	content := picture.ClusterKey(d.runs...) + markup.If(d.intervened, `<button type="button" class="sim-reset">Undo my faults</button>`)
	return markup.If(content != "", markup.E("div.cluster-foot", content))
}
