package cli

import (
	"sync"

	"github.com/schollz/progressbar/v3"

	"namesake/app/files/load"
)

const (
	progressSteps = 1000
	// noticesShown is how many notices of each kind are printed before the rest are only counted.
	noticesShown = 20
)

// progress shows a bar where standard error is a terminal, and prints notices above it.
type progress struct {
	shell   *shell
	bar     *progressbar.ProgressBar
	notices map[load.Kind]int
}

func (s *shell) newProgress() *progress {
	p := &progress{shell: s, notices: map[load.Kind]int{}}
	if terminalWidth(s.stderr) > 0 {
		p.bar = progressbar.NewOptions(progressSteps,
			progressbar.OptionSetWriter(s.stderr), progressbar.OptionSetWidth(24), progressbar.OptionClearOnFinish())
	}
	return p
}

func (p *progress) show(fraction float64, description string) {
	if p.bar != nil {
		p.bar.Describe(description)
		// A full bar would take itself away while work remains.
		_ = p.bar.Set(min(int(fraction*progressSteps), progressSteps-1))
	}
}

func (p *progress) notice(notice load.Notice) {
	p.notices[notice.Kind]++
	switch shown := p.notices[notice.Kind]; {
	case shown <= noticesShown:
		p.clear()
		p.shell.warnf("%s", oneLine(notice.String()))
	case shown == noticesShown+1:
		p.clear()
		p.shell.warnf("(more notices of this kind are counted but not shown)")
	}
}

// clear takes the bar off the screen until it next moves.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// showUpgrade returns what tells the user that a store is being upgraded, and how far that has come.
func (s *shell) showUpgrade() func(done float64) {
	var mu sync.Mutex
	var bar *progress
	return func(done float64) {
		mu.Lock()
		defer mu.Unlock()
		if bar == nil {
			s.warnf("Upgrading the store for this release. If this is stopped, the next command goes on with it.")
			bar = s.newProgress()
		}
		bar.show(done, "Upgrading")
		if done == 1 {
			bar.clear()
		}
	}
}
