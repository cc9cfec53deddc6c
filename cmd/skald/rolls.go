package main

import "net/http"

type rollsCommand struct {
	campaignArg
	Output string `short:"o" placeholder:"FILE" help:"Write to this file. The default is standard output."`
}

func (r *rollsCommand) Run(con *console) error {
	return r.with(con, func(c *client) error {
		response, err := c.do(http.MethodGet, "/rolls.csv", nil, nil)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		return con.save(r.Output, response.Body)
	})
}
