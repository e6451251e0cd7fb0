"""The default scoring: a model of what authors put in their abstracts."""
