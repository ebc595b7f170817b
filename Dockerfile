FROM python:3.13-slim

COPY requirements/base.txt /tmp/requirements.txt
RUN pip install --no-cache-dir --no-deps --require-hashes -r /tmp/requirements.txt

COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && rm -r /tmp/source /tmp/requirements.txt \
    && useradd --system --create-home --home-dir /data clubnight

USER clubnight
ENV CLUBNIGHT_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["clubnight"]
CMD ["serve", "--host", "0.0.0.0"]
