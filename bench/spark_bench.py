"""mirante.spark.skyline on 1e8 generated hotels, beside Spark's own bare scan of them."""

import os
import sys

from measure import at_most, best, heading, row
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

import mirante

if __name__ == "__main__":
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    settings = SparkSession.builder.master("local[*]").config("spark.ui.showConsoleProgress", "false")
    spark = settings.config("spark.ui.enabled", "false").getOrCreate()
    highest = {"distance": 4096, "price": 5000, "stars": 5}
    columns = [(1 + sql.floor(sql.rand(seed) * top)).alias(name) for seed, (name, top) in enumerate(highest.items(), 1)]
    hotels = spark.range(100_000_000).select("id", *columns)

    scan, _ = best(lambda: hotels.write.format("noop").mode("overwrite").save(), 10)
    ours, front = best(lambda: mirante.spark.skyline(hotels, ["distance", "price"], ["stars"]).collect(), 20)
    heading("Rows", "Skyline", "Bare scan, s", "mirante, s", "Times as long", "Target")
    row("1e8 hotels", len(front), scan, ours, *at_most(ours / scan, 3))
