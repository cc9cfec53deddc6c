package api

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/skald-journal/skald/internal/server/host"
)

type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	feeds    prometheus.Gauge
	handler  http.Handler
}

func newMetrics(host *host.Host) metrics {
	m := metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "skald_http_requests_total", Help: "Requests answered."},
			[]string{"method", "route", "status"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "skald_http_request_duration_seconds", Help: "Time to answer a request, live feeds apart.", Buckets: prometheus.ExponentialBuckets(0.0005, 2.5, 12),
		}, []string{"method", "route"}),
		feeds: prometheus.NewGauge(prometheus.GaugeOpts{Name: "skald_live_feeds", Help: "Live feeds that are open."}),
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.seconds, m.feeds, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if host != nil {
		registry.MustRegister(hostCollector{host})
	}
	m.handler = promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true})
	return m
}

func (c *call) serveMetrics(none) error {
	c.metrics.handler.ServeHTTP(c.Response(), c.Request())
	return nil
}

// observe counts a request that began at start, and that err, if any, is about to answer.
func (c *call) observe(r route, start time.Time, err error) {
	status, took := c.Response().Status, time.Since(start)
	if err != nil {
		status = documentOf(err, c.Request()).Status
	}
	c.metrics.requests.WithLabelValues(r.method, r.path, strconv.Itoa(status)).Inc()
	if len(r.gives) == 0 || r.gives[0] != mediaEventStream {
		c.metrics.seconds.WithLabelValues(r.method, r.path).Observe(took.Seconds())
	}
	c.Log.Debug("answered", "method", r.method, "route", r.path, "campaign", c.campaign, "seat", c.seat.ID, "status", status, "took", took)
}

type hostCollector struct{ host *host.Host }

// Describe says nothing, since which gauges there are depends on the host's state.
func (hostCollector) Describe(chan<- *prometheus.Desc) {}

func (h hostCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name string, value float64, help string) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("skald_"+name, help, nil, nil), prometheus.GaugeValue, value)
	}
	oneIf := map[bool]float64{true: 1}
	s := h.host.Storage.Status()
	gauge("disk_free_bytes", float64(s.DiskFree), "Room on the data folder's disk.")
	gauge("journal_up", oneIf[s.Open && s.Reachable], "1 if the projections are open and the journal answered when last asked.")
	if !s.Open {
		return
	}
	gauge("writable", oneIf[s.Unwritable == nil], "0 while every write is refused for want of room or a failing disk.")
	gauge("campaigns", float64(s.Campaigns), "Campaigns, closed ones too.")
	gauge("campaigns_damaged", float64(s.Damaged), "Campaigns that are stopped until they are repaired.")
	gauge("events", float64(s.Events), "Events in all campaigns.")
	gauge("journal_lost_messages", float64(s.Lost), "Messages that the journal has lost and no repair has dealt with.")
	gauge("projection_lag_messages", float64(s.Lag), "Messages that the journal is known to hold and the projections have not applied.")
	gauge("projection_unwritten_events", float64(s.Unwritten), "Events that are applied but not yet in projections.db.")
	if !s.Scrubbed.IsZero() {
		gauge("last_scrub_timestamp_seconds", float64(s.Scrubbed.Unix()), "When everything stored was last checked.")
	}
}
