FROM python:3.13-slim-trixie

# For `backup` and `restore`. Its major version must be the database's.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/base.txt /tmp/base.txt
RUN pip install --no-cache-dir --require-hashes --requirement /tmp/base.txt
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source

RUN useradd --create-home okey && install --directory --owner okey /metrics /secrets
USER okey
WORKDIR /home/okey
EXPOSE 8000
ENTRYPOINT ["okeyserver"]
CMD ["web", "--host", "0.0.0.0"]
