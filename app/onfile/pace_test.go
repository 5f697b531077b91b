package onfile

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func TestALoadRestsOnlyWhileChecksFillTheCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pace
		waited := func() time.Duration {
			began := time.Now()
			end, err := p.beginBatch(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			defer end()
			defer time.Sleep(time.Second)
			return time.Since(began)
		}
		p.BeginCheck()
		if first, second := waited(), waited(); first+second != 0 {
			t.Errorf("beside one check, batches waited %v and %v", first, second)
		}
		for range runtime.NumCPU() {
			p.BeginCheck()
		}
		done := make(chan struct{})
		go func() {
			defer close(done)
			for range 20 * restFactor {
				p.BeginCheck()()
				time.Sleep(time.Second / 10)
			}
		}()
		if rest := waited(); rest != restFactor*time.Second {
			t.Errorf("beside a crowd, a batch waited %v", rest)
		}
		<-done
	})
}
